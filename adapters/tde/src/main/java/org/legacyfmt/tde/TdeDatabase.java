package org.legacyfmt.tde;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.tde.storage.TdeFile;
import org.legacyfmt.tde.storage.TdeOptions;

/** A {@code .tde} file. Statements share one schema for as long as the file stays as it is. */
final class TdeDatabase implements Database {
    private final Path path;
    private final Supplier<TdeSchema> reader;
    private TdeSchema schema;

    TdeDatabase(Path path, Place place, TdeOptions options, Cache cache) {
        this.path = path;
        this.reader = () -> new TdeSchema(new TdeFile(path, place, options, cache));
        this.schema = reader.get();
    }

    @Override
    public String name() {
        return FilePaths.stem(FilePaths.name(path));
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public synchronized FormatSchema snapshot(Cancellation cancellation) {
        if (!schema.isCurrent()) {
            schema = reader.get();
        }
        return schema;
    }
}
