package org.legacyfmt.sqlite1;

import com.google.common.base.Ascii;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.sqlite1.storage.CreateIndex;
import org.legacyfmt.sqlite1.storage.CreateTable;
import org.legacyfmt.sqlite1.storage.FileVersion;
import org.legacyfmt.sqlite1.storage.Folder;
import org.legacyfmt.sqlite1.storage.MasterTable;
import org.legacyfmt.sqlite1.storage.StoredFile;

/** The tables of a folder or of a lone GDBM file, as one statement sees them. */
final class Sqlite1Schema extends FormatSchema {
    private final String description;
    private final List<FormatTable> tables;
    private final List<StoredFile> files;
    private final Supplier<List<Unread>> unread;

    Sqlite1Schema(String description, List<FormatTable> tables, List<StoredFile> files, Supplier<List<Unread>> unread) {
        this.unread = unread;
        this.description = description;
        this.tables = List.copyOf(tables);
        this.files = List.copyOf(files);
    }

    /** Lists what a folder's catalogue does, and notes the present version of each file. */
    static Sqlite1Schema of(
            Folder folder,
            Function<FileVersion, StoredFile> opener,
            Function<Path, FileVersion> versions,
            Sqlite1Settings settings) {
        Function<String, StoredFile> filesByStoredName = name -> opener.apply(folder.find(name, versions));
        StoredFile master = filesByStoredName.apply(MasterTable.MASTER_NAME);
        MasterTable catalog = MasterTable.of(master);
        List<StoredFile> files = new ArrayList<>(List.of(master));
        List<FormatTable> userTables = new ArrayList<>();
        List<FormatTable> systemTables = new ArrayList<>();
        Iterator<String> names = names(catalog, settings).iterator();

        systemTables.add(new Sqlite1Table(names.next(), MasterTable.MASTER, master, List.of(), settings));
        List<String> tableNames =
                Stream.generate(names::next).limit(catalog.tables().size()).toList();
        ListMultimap<String, IndexTable> indexesByTable = ArrayListMultimap.create();
        for (CreateIndex index : catalog.indexes()) {
            StoredFile file = filesByStoredName.apply(index.name());
            IndexTable entries = new IndexTable(names.next(), index, file, catalog.fileFormat(), settings.codec());
            files.add(file);
            systemTables.add(entries);
            indexesByTable.put(Ascii.toLowerCase(index.table()), entries);
        }
        for (CreateTable table : catalog.tables()) {
            StoredFile file = filesByStoredName.apply(table.name());
            List<IndexTable> indexes = List.copyOf(indexesByTable.get(Ascii.toLowerCase(table.name())));
            files.add(file);
            userTables.add(new Sqlite1Table(tableNames.get(userTables.size()), table, file, indexes, settings));
        }
        for (MasterTable.Unreadable entry : catalog.unreadable()) {
            (entry.isIndex() ? systemTables : userTables).add(new UnreadableTable(names.next(), entry));
        }
        return new Sqlite1Schema(
                "SQLite 1.0, file format " + catalog.fileFormat() + ", " + master.description(),
                Stream.concat(userTables.stream(), systemTables.stream()).toList(),
                files,
                () -> UnlistedFiles.find(folder, files, opener));
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public List<FormatTable> formatTables() {
        return tables;
    }

    @Override
    public List<Unread> unread() {
        return unread.get();
    }

    @Override
    public void close() {
        files.forEach(StoredFile::close);
    }

    /** The names of the catalogue itself, the tables, the indexes and the unreadable rows, in that order. */
    private static List<String> names(MasterTable catalog, Sqlite1Settings settings) {
        List<String> stored = new ArrayList<>(List.of(MasterTable.MASTER_NAME));
        catalog.tables().forEach(table -> stored.add(table.name()));
        catalog.indexes().forEach(index -> stored.add(index.name()));
        catalog.unreadable().forEach(entry -> stored.add(entry.name()));
        return Sqlite1Names.distinct(
                stored.stream().map(settings.codec()::decodeLeniently).toList(), "table");
    }
}
