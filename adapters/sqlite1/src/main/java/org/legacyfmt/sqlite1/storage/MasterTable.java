package org.legacyfmt.sqlite1.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/**
 * What {@code sqlite_master} lists. Each character of its text stands for a stored byte, because file names are made
 * from bytes, and because a name in the wrong character set must not hide the other tables.
 */
public final class MasterTable {
    public static final String MASTER_NAME = "sqlite_master";
    public static final CreateTable MASTER = CreateTable.parse(
            Path.of(MASTER_NAME), "CREATE TABLE sqlite_master (type text, name text, tbl_name text, sql text)");

    private static final int TYPE = 0;
    private static final int NAME = 1;
    private static final int SQL = 3;
    private static final int LATEST_FORMAT = 2;
    private static final Pattern FORMAT = Pattern.compile("file format\\s*(\\d{1,9})");
    private static final int MAX_TEXT = 4 << 20;
    private static final int MAX_ENTRIES = 50_000;

    /** A row that makes no sense. It is listed, so that querying it can say why. */
    public record Unreadable(String name, boolean isIndex, Fault fault, String message) {}

    private final Path path;
    private final List<CreateTable> tables = new ArrayList<>();
    private final List<CreateIndex> indexes = new ArrayList<>();
    private final List<Unreadable> unreadable = new ArrayList<>();
    private int fileFormat = 1;
    private long textLength;

    private MasterTable(StoredFile master) {
        path = master.path();
        if (master.recordCount() > MAX_ENTRIES) {
            throw FormatException.overLimit(path, "it lists more than " + MAX_ENTRIES + " tables and indexes");
        }
        master.forEachRegion(records -> {
            RecordRows rows = new RecordRows(records, MASTER.columns().size());
            for (int row = 0; row < rows.count(); row++) {
                add(text(rows, row, TYPE), text(rows, row, NAME), text(rows, row, SQL));
            }
        });
        if (fileFormat > LATEST_FORMAT) {
            throw FormatException.unsupported(path, "file format " + fileFormat);
        }
        tables.sort(Comparator.comparing(CreateTable::name, String.CASE_INSENSITIVE_ORDER));
        indexes.sort(Comparator.comparing(CreateIndex::name, String.CASE_INSENSITIVE_ORDER));
    }

    public static MasterTable of(StoredFile master) {
        return master.version().remember(MasterTable.class, MasterTable.class, () -> new MasterTable(master));
    }

    public int fileFormat() {
        return fileFormat;
    }

    public List<CreateTable> tables() {
        return List.copyOf(tables);
    }

    /** Those that were declared, and those of primary keys. */
    public List<CreateIndex> indexes() {
        return List.copyOf(indexes);
    }

    public List<Unreadable> unreadable() {
        return List.copyOf(unreadable);
    }

    private void add(String type, String name, String sql) {
        try {
            switch (type) {
                case "meta" -> addMeta(sql);
                case "table" -> addTable(name, CreateTable.parse(path, sql));
                case "index" -> addIndex(name, CreateIndex.parse(path, sql));
                default -> throw FormatException.damaged(path, "a row is neither a table nor an index");
            }
        } catch (FormatException e) {
            unreadable.add(new Unreadable(name, type.equals("index"), e.fault(), String.valueOf(e.getMessage())));
        }
    }

    private void addMeta(String text) {
        Matcher format = FORMAT.matcher(text);
        if (format.lookingAt()) {
            fileFormat = Math.max(fileFormat, Integer.parseInt(format.group(1)));
        }
    }

    private void addTable(String name, CreateTable table) {
        checkName(name, table.name());
        tables.add(table);
        if (!table.primaryKey().isEmpty()) {
            indexes.add(CreateIndex.ofPrimaryKey(table));
        }
    }

    private void addIndex(String name, CreateIndex index) {
        checkName(name, index.name());
        indexes.add(index);
    }

    /** A damaged name would lead to no file, and so pass for an empty table. */
    private void checkName(String listed, String declared) {
        if (!Ascii.equalsIgnoreCase(listed, declared)) {
            throw FormatException.damaged(path, "a row's name differs from the name in its CREATE statement");
        }
    }

    private String text(RecordRows rows, int row, int column) {
        int start = rows.valueStart(row, column);
        if (start == RecordRows.NULL) {
            return "";
        }
        int length = rows.valueEnd(start) - start;
        textLength += length;
        if (textLength > MAX_TEXT) {
            throw FormatException.overLimit(path, "it holds more than 4 MiB of text");
        }
        return new String(rows.bytes(), start, length, ISO_8859_1);
    }
}
