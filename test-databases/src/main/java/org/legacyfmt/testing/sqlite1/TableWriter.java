package org.legacyfmt.testing.sqlite1;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one table to its file. Declare its keys and indexes before the first row. */
public final class TableWriter {
    private static final Pattern COLUMN_NAME = Pattern.compile("\"((?:[^\"]|\"\")*)\"|\\w+");
    private static final Pattern PRIMARY_KEY = Pattern.compile("(?i)\\bprimary key\\b");

    private final Sqlite1Writer database;
    private final String name;
    private final List<String> declarations;
    private final List<String> columns;
    private final List<IndexWriter> indexes = new ArrayList<>();
    private @Nullable GdbmWriter file;
    private int rowCount;

    TableWriter(Sqlite1Writer database, String name, List<String> declarations) {
        this.database = database;
        this.name = name;
        this.declarations = new ArrayList<>(declarations);
        this.columns = declarations.stream().map(TableWriter::columnName).toList();
        for (int column = 0; column < columns.size(); column++) {
            if (PRIMARY_KEY.matcher(declarations.get(column)).find()) {
                addIndex(name + "__primary_key", columns.get(column));
            }
        }
    }

    public TableWriter index(String indexName, String... indexedColumns) {
        String sql = "CREATE INDEX " + quote(indexName) + " ON " + quote(name) + nameList(indexedColumns);
        database.catalogRow("index", indexName, name, sql);
        return addIndex(indexName, indexedColumns);
    }

    /** Adds a row. A {@code byte[]} is stored as it is, null as NULL, and any other value as its text. */
    public TableWriter row(@Nullable Object... values) {
        // A permutation of the positive ints, which stands in for the engine's random keys and never repeats.
        int key = ((rowCount + 1) * 0x2C1B3C6D) & Integer.MAX_VALUE;
        return rowWithKey(((key ^ (key >>> 15)) * 0x297A2D39) & Integer.MAX_VALUE, values);
    }

    public TableWriter rows(Iterable<? extends List<?>> rows) {
        rows.forEach(row -> row(row.toArray()));
        return this;
    }

    public TableWriter rowWithKey(int key, @Nullable Object... values) {
        checkArgument(values.length == columns.size(), "%s has %s columns", name, columns.size());
        List<byte @Nullable []> texts = new ArrayList<>(values.length);
        for (Object value : values) {
            texts.add(value == null ? null : text(value));
        }
        byte[] rowKey = ByteBuffer.allocate(Integer.BYTES)
                .order(database.style().order())
                .putInt(key)
                .array();
        // Like the engine, make no file before the first row.
        if (file == null) {
            file = new GdbmWriter(database.fileOf(name), database.style());
        }
        file.put(rowKey, data(texts));
        indexes.forEach(index -> index.add(rowKey, texts));
        rowCount++;
        return this;
    }

    String name() {
        return name;
    }

    String sql() {
        return "CREATE TABLE " + quote(name) + "(" + String.join(", ", declarations) + ")";
    }

    void finish() {
        if (file != null) {
            file.close();
            indexes.forEach(IndexWriter::write);
        }
    }

    private TableWriter addIndex(String indexName, String... indexedColumns) {
        checkState(rowCount == 0, "Declare indexes before the first row");
        List<Integer> positions =
                Arrays.stream(indexedColumns).map(columns::indexOf).toList();
        checkArgument(!positions.contains(-1), "%s has only the columns %s", name, columns);
        indexes.add(new IndexWriter(database.fileOf(indexName), database.style(), database.fileFormat(), positions));
        return this;
    }

    private byte[] data(List<byte @Nullable []> texts) {
        int offset = texts.size() * Integer.BYTES;
        int size = offset;
        for (byte[] text : texts) {
            size += text == null ? 0 : text.length + 1;
        }
        ByteBuffer data = ByteBuffer.allocate(size);
        data.order(database.style().order());
        for (byte[] text : texts) {
            data.putInt(text == null ? 0 : offset);
            if (text != null) {
                data.put(offset, text);
                offset += text.length + 1;
            }
        }
        return data.array();
    }

    private byte[] text(Object value) {
        if (value instanceof byte[] bytes) {
            return bytes;
        }
        if (value instanceof BigDecimal decimal) {
            return text(decimal.toPlainString());
        }
        if (value instanceof LocalDateTime time) {
            return text(ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '));
        }
        String text = value.toString();
        checkArgument(text.indexOf(0) < 0, "SQLite 1.0 cannot store a zero character");
        return text.getBytes(database.charset());
    }

    private static String columnName(String declaration) {
        Matcher name = COLUMN_NAME.matcher(declaration);
        checkArgument(name.lookingAt(), "No column name starts %s", declaration);
        return name.group(1) == null ? name.group() : name.group(1).replace("\"\"", "\"");
    }

    private static String nameList(String... names) {
        return Arrays.stream(names).map(TableWriter::quote).collect(joining(", ", "(", ")"));
    }

    private static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
