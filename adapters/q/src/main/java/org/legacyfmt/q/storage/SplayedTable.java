package org.legacyfmt.q.storage;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;

/**
 * A folder with a file for each column, and a {@code .d} that names them in order. It remembers nothing for each
 * column, as a statement may hold thousands of wide partitions.
 */
public final class SplayedTable implements StoredTable {
    public static final String COLUMN_LIST = ".d";

    private static final int SAMPLED_FILES = 16;

    /** Nearly all partitions of a table have the same columns, so their lists are interned. */
    private static final Interner<ColumnList> COLUMN_LISTS = Interners.newWeakInterner();

    private final FileStamp folder;
    private final FileStamp listStamp;
    private final ColumnList list;
    private final ReadContext context;
    private final Supplier<Long> rows = Suppliers.memoize(this::countRows);

    private record ColumnList(List<String> names, Set<String> nameSet) implements Cache.Entry {
        @Override
        public long retainedBytes() {
            return ReadContext.KEY_BYTES;
        }
    }

    private SplayedTable(FileStamp folder, FileStamp listStamp, ColumnList list, ReadContext context) {
        this.listStamp = listStamp;
        this.folder = folder;
        this.list = list;
        this.context = context;
    }

    public static SplayedTable open(Path folder, ReadContext context) {
        FileStamp folderStamp = context.stamp(folder);
        FileStamp stamp = context.stamp(folder.resolve(COLUMN_LIST));
        return new SplayedTable(
                folderStamp, stamp, context.cached(stamp, ColumnList.class, () -> read(stamp, context)), context);
    }

    public static boolean isSplayed(Path path) {
        return Files.exists(path.resolve(COLUMN_LIST));
    }

    /** Whether a folder without a {@code .d} has two or more column files among its first few. */
    public static boolean hasColumns(Path folder, ReadContext context) {
        return Files.isDirectory(folder)
                && Files.isReadable(folder)
                && QFileNames.list(folder).stream()
                        .limit(SAMPLED_FILES)
                        .filter(file -> FileKind.of(file, context) == FileKind.VECTOR)
                        .skip(1)
                        .findAny()
                        .isPresent();
    }

    private static ColumnList read(FileStamp stamp, ReadContext context) {
        Path path = stamp.path();
        Symbols symbols = Symbols.read(stamp, context);
        StoredTable.checkColumnCount(path, symbols.size());
        if (symbols.size() < symbols.storedCount()) {
            throw FormatException.damaged(
                    path, "it is cut off after " + symbols.size() + " of " + symbols.storedCount() + " column names");
        }
        if (symbols.size() == 0) {
            throw FormatException.unsupported(path, "a table without columns");
        }
        Set<String> names = new LinkedHashSet<>();
        for (int index = 0; index < symbols.size(); index++) {
            String name = symbols.name(index, path.toString());
            QFileNames.check(name, path);
            if (!names.add(name)) {
                throw FormatException.damaged(path, "it names the column " + name + " twice");
            }
        }
        ImmutableSet<String> distinct = ImmutableSet.copyOf(names);
        return COLUMN_LISTS.intern(new ColumnList(distinct.asList(), distinct));
    }

    /** Whether an entry of its folder is the {@code .d}, a column's file, or a domain that a column names. */
    public boolean isMadeOf(Path entry) {
        String name = FilePaths.name(entry);
        if (name.equals(COLUMN_LIST)
                || list.nameSet().contains(name)
                || list.nameSet().contains(QFileNames.columnName(entry))) {
            return true;
        }
        return FileKind.of(entry, context) == FileKind.SYMBOLS
                && verifyHeaders(new Faults(ignored -> {})).values().stream()
                        .anyMatch(column -> column.domain().filter(name::equals).isPresent());
    }

    @Override
    public Path path() {
        return folder.path();
    }

    @Override
    public List<String> columnNames() {
        return list.names();
    }

    @Override
    public int keyCount() {
        return 0;
    }

    @Override
    public long rows() {
        return rows.get();
    }

    @Override
    public Optional<StoredColumn> column(String name) {
        return list.nameSet().contains(name) ? Optional.of(withRows(name, rows())) : Optional.empty();
    }

    @Override
    public long storedBytes() {
        return list.names().stream()
                .flatMap(name -> Stream.of(name, name + "#", name + "##"))
                .map(path()::resolve)
                .filter(Files::exists)
                .mapToLong(file -> FileStamp.of(file).size())
                .sum();
    }

    @Override
    public List<FileStamp> stamps() {
        return List.of(folder, listStamp);
    }

    @Override
    public Map<String, StoredColumn> verifyHeaders(Faults faults) {
        Map<String, StoredColumn> opened = new LinkedHashMap<>();
        for (String name : list.names()) {
            faults.check(() -> {
                StoredColumn column = header(name);
                opened.put(name, column);
                Map.Entry<String, StoredColumn> first =
                        opened.entrySet().iterator().next();
                checkLength(name, column, first.getKey(), first.getValue().rows());
            });
        }
        return opened;
    }

    @Override
    public void checkUnchanged() {
        if (!folder.isCurrent()) {
            throw FormatException.changed(path());
        }
    }

    /** q appends to the columns in order, so the first and the last agree only once an append is complete. */
    private long countRows() {
        long count = header(list.names().get(0)).rows();
        return withRows(list.names().get(list.names().size() - 1), count).rows();
    }

    private StoredColumn withRows(String name, long count) {
        StoredColumn column = header(name);
        checkLength(name, column, list.names().get(0), count);
        return column;
    }

    private void checkLength(String name, StoredColumn column, String otherName, long otherRows) {
        if (column.rows() != otherRows) {
            throw FormatException.damaged(
                    path(),
                    "its columns differ in length: " + otherName + " has " + otherRows + " rows, and " + name + " has "
                            + column.rows() + " (if q is writing to it, run the statement again)");
        }
    }

    private StoredColumn header(String name) {
        try {
            FileStamp stamp = context.stamp(path().resolve(name));
            return context.cached(stamp, StoredColumn.class, () -> ColumnHeader.readColumn(stamp, context));
        } catch (FormatException e) {
            checkUnchanged();
            throw e;
        }
    }
}
