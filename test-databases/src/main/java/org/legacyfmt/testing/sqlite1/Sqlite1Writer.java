package org.legacyfmt.testing.sqlite1;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes an SQLite 1.0 folder, which is complete once this is closed. Rows go straight to disk.
 *
 * <pre>{@code
 * try (Sqlite1Writer shop = new Sqlite1Writer(folder)) {
 *     shop.table("products", "id int primary key", "name text", "price decimal(6,2)")
 *             .index("by_name", "name")
 *             .row(1, "Huila", new BigDecimal("9.50"))
 *             .row(2, "Sidama", null);
 * }
 * }</pre>
 */
public final class Sqlite1Writer implements AutoCloseable {
    private final Path folder;
    private final GdbmStyle style;
    private final int fileFormat;
    private final Charset charset;
    private final TableWriter master;
    private final List<TableWriter> tables = new ArrayList<>();

    public Sqlite1Writer(Path folder) {
        this(folder, GdbmStyle.PERIOD_PC, 2, UTF_8);
    }

    public Sqlite1Writer(Path folder, GdbmStyle style, int fileFormat, Charset charset) {
        this.folder = folder;
        this.style = style;
        this.fileFormat = fileFormat;
        this.charset = charset;
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        master = new TableWriter(this, "sqlite_master", List.of("type text", "name text", "tbl_name text", "sql text"));
        if (fileFormat > 1) {
            catalogRow("meta", "", "", "file format " + fileFormat);
        }
    }

    /** Starts a table. Each column is declared as in SQL, its name bare or in double quotes. */
    public TableWriter table(String name, String... columns) {
        TableWriter table = new TableWriter(this, name, List.of(columns));
        tables.add(table);
        return table;
    }

    /** Adds any row to {@code sqlite_master}. */
    public void catalogRow(String type, String name, String table, String sql) {
        master.row(type, name, table, sql);
    }

    @Override
    public void close() {
        for (TableWriter table : tables) {
            table.finish();
            catalogRow("table", table.name(), table.name(), table.sql());
        }
        master.finish();
    }

    Path fileOf(String name) {
        String bytes = new String(name.getBytes(charset), ISO_8859_1);
        return folder.resolve(Ascii.toLowerCase(bytes).replaceAll("[^a-z0-9_.-]", "+") + ".tbl");
    }

    GdbmStyle style() {
        return style;
    }

    int fileFormat() {
        return fileFormat;
    }

    Charset charset() {
        return charset;
    }
}
