package org.legacyfmt.hyper;

import java.nio.file.Path;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.hyper.storage.HyperFile;
import org.legacyfmt.hyper.storage.ReadOptions;

/** A Hyper file. Statements share one schema for as long as the file stays as it is. */
final class HyperDatabase implements Database {
    /** A commit may fall between reading the root records and reading the catalog. */
    private static final int ATTEMPTS = 3;

    private final Path path;
    private final Place place;
    private final ReadOptions options;
    private final OpenContext context;
    private HyperSchema schema;

    HyperDatabase(Path path, Place place, ReadOptions options, OpenContext context) {
        this.path = path;
        this.place = place;
        this.options = options;
        this.context = context;
        this.schema = read();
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
            schema = read();
        }
        return schema;
    }

    private HyperSchema read() {
        for (int attempt = 1; ; attempt++) {
            try {
                return new HyperSchema(HyperFile.open(path, place, options, context.cache()));
            } catch (FormatException e) {
                if (e.fault() != Fault.CHANGED || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
