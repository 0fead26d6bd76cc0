package org.legacyfmt.q.log;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.q.storage.GzipCopies;
import org.legacyfmt.q.storage.LogFile;
import org.legacyfmt.q.storage.LogName;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.StpMeta;

/** One tickerplant log, or those that lie directly in a folder. Nothing is walked until its tables are listed. */
public final class LogDatabase implements Database {
    public static final Option SCHEMA =
            Option.text("schema", "", "The q script whose table definitions name the columns of tickerplant logs");

    private final String name;
    private final Path path;
    private final LogListing listing;
    private final Declarations declarations;

    /** The root whose only table is {@code stpmeta}, if the folder is one. */
    private final @Nullable Database meta;

    private final Cache cache;
    private final Charset charset;
    private final boolean listsAsJson;

    private LogDatabase(String name, Path path, @Nullable Database meta, boolean listsAsJson, OpenContext context) {
        GzipCopies copies = new GzipCopies(context.tempFolder());
        Path folder = Files.isDirectory(path) ? path : Objects.requireNonNullElse(path.getParent(), path);
        this.name = name;
        this.path = path;
        this.listing = new LogListing(path, copies);
        this.declarations = new Declarations(folder, copies, context);
        this.meta = meta;
        this.cache = context.cache();
        this.charset = context.charset();
        this.listsAsJson = listsAsJson;
    }

    public static LogDatabase ofFile(Path log, boolean listsAsJson, OpenContext context) {
        return new LogDatabase(LogName.of(log).stem(), log, null, listsAsJson, context);
    }

    /**
     * The databases of a folder: its root, if it is one, and its logs, if it has any. TorQ's {@code stpmeta} makes a
     * folder of logs a root, and is shown among their tables instead.
     */
    public static List<Database> withLogsOf(
            Path folder, Optional<Database> root, boolean listsAsJson, OpenContext context) {
        if (FilePaths.list(folder, LogListing::isVisible).stream().noneMatch(LogFile::isLog)) {
            return root.stream().toList();
        }
        if (root.isEmpty() || holdsOnlyMeta(root.get())) {
            String name = root.map(Database::name).orElse(FilePaths.name(folder));
            return List.of(new LogDatabase(name, folder, root.orElse(null), listsAsJson, context));
        }
        return List.of(root.get(), new LogDatabase(root.get().name() + "_logs", folder, null, listsAsJson, context));
    }

    private static boolean holdsOnlyMeta(Database root) {
        if (Files.notExists(root.path().resolve(StpMeta.FILE))) {
            return false;
        }
        try (FormatSchema schema = root.snapshot(Cancellation.NEVER)) {
            return schema.formatTables().stream().allMatch(table -> table.name().equals(StpMeta.FILE));
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public boolean isAuxiliary() {
        return meta == null && Files.isDirectory(path);
    }

    @Override
    public boolean owns(Path child) {
        return (meta != null && meta.owns(child))
                || LogName.of(child).text().equals(StpMeta.FILE)
                || (LogListing.isVisible(child) && LogFile.isLog(child));
    }

    @Override
    public FormatSchema snapshot(Cancellation cancellation) {
        return new LogSchema(
                listing,
                declarations,
                meta == null ? null : meta.snapshot(cancellation),
                new LogSnapshot(
                        ReadContext.beginningNow(cache, charset, cancellation), Files.isDirectory(path), listsAsJson));
    }
}
