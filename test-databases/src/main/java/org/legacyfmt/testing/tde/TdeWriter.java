package org.legacyfmt.testing.tde;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Tableau Data Engine file, a column at a time.
 *
 * <pre>{@code
 * TdeWriter.write(file,
 *         TdeColumn.of("region", "varchar(50,1) collate en_US_CI dict", "West", null),
 *         new TdeColumn("id", "long delta", 2, row -> 100 + row));
 * }</pre>
 */
public final class TdeWriter implements AutoCloseable {
    private static final String EXTRACT = "Extract";

    /** A row of a system table. For a property, the name is its key. */
    private record CatalogRow(boolean active, long parent, String name, String value) {}

    private final TdeContainer container;
    private final ListMultimap<String, CatalogRow> catalog = ArrayListMultimap.create();
    private final Map<String, Long> schemaIds = new HashMap<>();
    private @Nullable Random random;

    public TdeWriter(Path file) {
        container = new TdeContainer(file);
        container.put(List.of(".database.type"), 0, lines(Map.of("version-major", "1", "version-minor", "0")));
        schemaIds.put("SYS", add("SCHEMA", true, 0, "SYS", Map.of("data-file", "SYS")));
    }

    /** Writes a file of the one table {@code Extract.Extract}, as Tableau does. */
    public static Path write(Path file, TdeColumn... columns) {
        try (TdeWriter writer = new TdeWriter(file)) {
            writer.table(EXTRACT, EXTRACT, columns);
        }
        return file;
    }

    /** Picks any widths and block sizes that the layout allows, rather than those that Tableau would. */
    public TdeWriter randomLayouts(Random source) {
        random = source;
        return this;
    }

    /** Leaves a hole in the file before what follows. */
    public TdeWriter skip(long bytes) {
        container.skip(bytes);
        return this;
    }

    public TdeWriter table(String schema, String name, TdeColumn... columns) {
        return table(true, schema, name, columns);
    }

    /** Adds a table whose row in the catalog is inactive. */
    public TdeWriter droppedTable(String schema, String name, TdeColumn... columns) {
        return table(false, schema, name, columns);
    }

    @Override
    public void close() {
        try (container) {
            for (String kind : List.of("SCHEMA", "TABLE", "COLUMN")) {
                writeSystemTable(kind + "S", "NAME");
                writeSystemTable(kind + "PROPS", "KEY");
            }
        }
    }

    private TdeWriter table(boolean active, String schema, String name, TdeColumn... columns) {
        long parent = schemaIds.computeIfAbsent(schema, key -> add("SCHEMA", true, 0, key, Map.of("data-file", key)));
        String directory = name + "." + catalog.get("TABLES").size();
        long table = add("TABLE", active, parent, name, Map.of("data-file", directory));
        for (int i = 0; i < columns.length; i++) {
            Map<String, String> properties =
                    columns[i].write(container, List.of(schema, directory), "c" + i, i, random);
            add("COLUMN", true, table, columns[i].name(), properties);
        }
        return this;
    }

    /** Also leaves a replaced property behind, as Tableau does, and puts it last, where it would win if it were read. */
    private long add(String kind, boolean active, long parent, String name, Map<String, String> properties) {
        long id = catalog.get(kind + "S").size();
        catalog.put(kind + "S", new CatalogRow(active, parent, name, ""));
        properties.forEach((key, value) -> catalog.put(kind + "PROPS", new CatalogRow(true, id, key, value)));
        catalog.put(kind + "PROPS", new CatalogRow(false, id, "data-file", "replaced"));
        return id;
    }

    private void writeSystemTable(String table, String nameColumn) {
        List<CatalogRow> rows = catalog.get(table);
        writeSystemColumn(table, "ACTIVE", "bit", row -> rows.get(row).active());
        writeSystemColumn(table, "ID", "oid", row -> row);
        if (!table.equals("SCHEMAS")) {
            writeSystemColumn(table, "PARENT", "oid", row -> rows.get(row).parent());
        }
        writeSystemColumn(
                table, nameColumn, "varchar(127,2)", row -> rows.get(row).name());
        if (table.endsWith("PROPS")) {
            writeSystemColumn(
                    table, "VALUE", "varchar(127,2)", row -> rows.get(row).value());
        }
    }

    private void writeSystemColumn(String table, String column, String type, IntFunction<@Nullable Object> values) {
        String name = table + "_" + column;
        Map<String, String> properties = new TdeColumn(
                        name, type, catalog.get(table).size(), values)
                .write(container, List.of("SYS", table), name, 0, null);
        container.put(List.of("SYS", table, name + ".type"), 0, lines(properties));
    }

    private static byte[] lines(Map<String, String> properties) {
        return (Joiner.on('\n').withKeyValueSeparator(':').join(new TreeMap<>(properties)) + '\n').getBytes(UTF_8);
    }
}
