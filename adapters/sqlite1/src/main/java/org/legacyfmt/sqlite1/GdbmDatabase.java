package org.legacyfmt.sqlite1;

import java.nio.file.Path;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.sqlite1.storage.FileVersion;
import org.legacyfmt.sqlite1.storage.StoredFile;

/** A GDBM file with no {@code sqlite_master.tbl} beside it. Its only table is named after it. */
final class GdbmDatabase implements Database {
    private final Path path;
    private final OpenContext context;
    private FileVersion version;

    GdbmDatabase(Path path, OpenContext context) {
        this.path = path;
        this.context = context;
        this.version = FileVersion.current(path, null);
        // A file whose header cannot be read fails now, at connect.
        snapshot(Cancellation.NEVER).close();
    }

    @Override
    public String name() {
        return Sqlite1Names.ofPath(path);
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public synchronized FormatSchema snapshot(Cancellation cancellation) {
        version = FileVersion.current(path, version);
        StoredFile file = new StoredFile(version, context, cancellation);
        return new Sqlite1Schema(
                "GDBM, " + file.description(), List.of(new GdbmTable(name(), file)), List.of(file), List::of);
    }
}
