package org.legacyfmt.core.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.ParallelFor;

/** What a connection lends to the databases that it opens. The connection closes the folder, not the adapter. */
public record OpenContext(Map<String, String> options, Cache cache, TempFolder tempFolder, ParallelFor parallelFor) {
    /** The key under which the options hold the path that the connection or the model names. */
    public static final String PATH = "path";

    public OpenContext {
        options = Map.copyOf(options);
    }

    public OpenContext(Map<String, String> options, Cache cache, TempFolder tempFolder) {
        this(options, cache, tempFolder, ParallelFor.SERIAL);
    }

    public String get(Option option) {
        return option.check(options.getOrDefault(option.name(), option.defaultValue()));
    }

    /** A path in an option. A relative one starts at the folder of a Calcite model, or else at the working directory. */
    public Path resolve(String path) {
        return Path.of(options.getOrDefault("baseDirectory", "")).resolve(path).toAbsolutePath();
    }

    /** Whether text columns carry their stored collation. */
    public boolean isCollated() {
        return get(Option.COLLATION).equals("stored");
    }

    /** Whether a database is the one that the connection names, rather than one that is attached or lies in its folder. */
    public boolean isMain(Path database) {
        String named = options.get(PATH);
        return named == null || FilePaths.real(resolve(named)).startsWith(FilePaths.real(database));
    }

    public Charset charset() {
        return Option.parseCharset(get(Option.CHARSET));
    }
}
