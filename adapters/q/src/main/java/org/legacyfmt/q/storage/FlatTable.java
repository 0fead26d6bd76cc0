package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;

/**
 * A file that holds one value, seen as a table. A keyed table gives its keys and then its values. A dictionary gives the
 * columns {@code key} and {@code value}, and a list or an atom gives {@code value}.
 */
public final class FlatTable implements StoredTable, Cache.Entry {
    private static final String KEY = "key";
    private static final String VALUE = "value";

    private final FileStamp stamp;
    private final Map<String, StoredColumn> columns = new LinkedHashMap<>();
    private final int keyCount;
    private final long rows;

    private FlatTable(FileStamp stamp, List<String> names, List<StoredColumn> located, int keyCount) {
        if (located.isEmpty()) {
            throw FormatException.unsupported(stamp.path(), "a table without columns");
        }
        this.stamp = stamp;
        this.keyCount = keyCount;
        this.rows = located.get(0).rows();
        for (int i = 0; i < names.size(); i++) {
            if (located.get(i).rows() != rows) {
                throw FormatException.damaged(
                        stamp.path(),
                        "its columns differ in length: " + names.get(0) + " has " + rows + " rows, and " + names.get(i)
                                + " has " + located.get(i).rows());
            }
            columns.put(StoredTable.distinctName(names.get(i), columns::containsKey), located.get(i));
        }
    }

    public static FlatTable open(Path path, ReadContext context) {
        FileStamp stamp = context.stamp(path);
        return context.cached(stamp, FlatTable.class, () -> read(stamp, context));
    }

    private static FlatTable read(FileStamp stamp, ReadContext context) {
        try (QFile file = QFile.open(stamp, context)) {
            if (!SerializedValues.isSerialized(file) || SerializedColumns.isOpenEnded(file)) {
                return new FlatTable(stamp, List.of(VALUE), List.of(ColumnHeader.readColumn(stamp, context)), 0);
            }
            SerializedValues values = new SerializedValues(file, SerializedValues.MAGIC_LENGTH);
            SerializedColumns walker = new SerializedColumns(file, values, context.charset());
            List<String> names = new ArrayList<>();
            List<StoredColumn> columns = new ArrayList<>();
            if (TypeCodes.isDictionary(values.peekType())) {
                values.readType();
                columns.addAll(walker.columns(KEY, names));
            }
            int keyCount = columns.size();
            columns.addAll(walker.columns(VALUE, names));
            walker.checkAtEnd();
            return new FlatTable(stamp, names, columns, keyCount);
        }
    }

    @Override
    public Path path() {
        return stamp.path();
    }

    @Override
    public List<String> columnNames() {
        return List.copyOf(columns.keySet());
    }

    @Override
    public int keyCount() {
        return keyCount;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public Optional<StoredColumn> column(String name) {
        return Optional.ofNullable(columns.get(name));
    }

    @Override
    public long storedBytes() {
        return stamp.size();
    }

    @Override
    public List<FileStamp> stamps() {
        return List.of(stamp);
    }

    /** Opening the table has checked them. */
    @Override
    public Map<String, StoredColumn> verifyHeaders(Faults faults) {
        return Collections.unmodifiableMap(columns);
    }

    @Override
    public void checkUnchanged() {
        if (!stamp.isCurrent()) {
            throw FormatException.changed(path());
        }
    }

    @Override
    public long retainedBytes() {
        return columns.values().stream().mapToLong(StoredColumn::retainedBytes).sum();
    }
}
