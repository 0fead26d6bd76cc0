package org.legacyfmt.sqlite1;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.sqlite1.storage.FileVersion;
import org.legacyfmt.sqlite1.storage.Folder;
import org.legacyfmt.sqlite1.storage.MasterTable;
import org.legacyfmt.sqlite1.storage.StoredFile;
import org.legacyfmt.sqlite1.typing.TextCodec;

/** A folder that holds {@code sqlite_master.tbl}. It remembers what is known of each file until that file changes. */
final class Sqlite1Database implements Database {
    private final Path path;
    private final OpenContext context;
    private final Sqlite1Settings settings;
    private final Map<Path, FileVersion> versions = new ConcurrentHashMap<>();

    Sqlite1Database(Path path, OpenContext context) {
        this.path = path;
        this.context = context;
        this.settings = new Sqlite1Settings(
                new TextCodec(context.charset()),
                context.get(Sqlite1SchemaFactory.TYPES).equals("auto"),
                context.cache());
        // A folder whose catalogue cannot be read fails now, at connect.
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
    public boolean owns(Path child) {
        return Folder.isEngineFile(child);
    }

    @Override
    public FormatSchema snapshot(Cancellation cancellation) {
        Folder folder = new Folder(path, settings.codec().charset());
        if (!folder.hasCatalog()) {
            throw FormatException.damaged(path, MasterTable.MASTER_NAME + ".tbl is gone");
        }
        versions.keySet().removeIf(file -> !folder.holds(file));
        return Sqlite1Schema.of(
                folder,
                version -> new StoredFile(version, context, cancellation),
                file -> versions.compute(file, FileVersion::current),
                settings);
    }
}
