package org.legacyfmt.sqlite1;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.sqlite1.storage.Folder;
import org.legacyfmt.sqlite1.storage.GdbmFile;

/** Opens an SQLite 1.0 folder, given the folder or one of its files, and a GDBM file that stands alone. */
public final class Sqlite1SchemaFactory extends FormatSchemaFactory {
    static final Option TYPES = Option.choice(
            "types",
            List.of("auto", "text"),
            "SQLite 1.0: auto gives a column its declared type if no value loses by it; text gives values as stored");

    private static final String SQLITE_2_HEADER = "** This file contains an SQLite 2";
    private static final String SQLITE_3_HEADER = "SQLite format 3\0";

    public Sqlite1SchemaFactory() {}

    @Override
    public String formatName() {
        return "SQLite 1.0";
    }

    @Override
    public List<Option> options() {
        return List.of(Option.CHARSET, TYPES);
    }

    @Override
    public List<Database> open(Path path, OpenContext context) {
        if (Files.isDirectory(path)) {
            return isDatabase(path) ? List.of(new Sqlite1Database(path, context)) : List.of();
        }
        boolean isGdbm = GdbmFile.hasMagic(path);
        if (isGdbm || Folder.hasTableExtension(path)) {
            for (Path file : List.of(path, FilePaths.real(path))) {
                Path folder = file.getParent();
                if (folder != null && Files.isReadable(folder) && isDatabase(folder)) {
                    return List.of(new Sqlite1Database(folder, context));
                }
            }
        }
        return isGdbm ? List.of(new GdbmDatabase(path, context)) : List.of();
    }

    @Override
    public Optional<LookAlike> identifyLookAlike(Path path) {
        if (Files.isDirectory(path)) {
            return FilePaths.list(path, Folder::hasTableExtension).stream().anyMatch(GdbmFile::hasMagic)
                    ? LookAlike.database("it has SQLite 1.0's table files, but no sqlite_master.tbl to describe them")
                    : Optional.empty();
        }
        if (!Files.isRegularFile(path)) {
            return Optional.empty();
        }
        String head = new String(DataFile.head(path, SQLITE_2_HEADER.length()), ISO_8859_1);
        if (head.startsWith(SQLITE_3_HEADER)) {
            return LookAlike.database("it is an SQLite 3 database, which the driver org.xerial:sqlite-jdbc reads");
        }
        return head.equals(SQLITE_2_HEADER)
                ? LookAlike.database("it is an SQLite 2 database, which the sqlite 2.8 program can dump")
                : Optional.empty();
    }

    private static boolean isDatabase(Path folder) {
        return new Folder(folder, ISO_8859_1).hasCatalog();
    }
}
