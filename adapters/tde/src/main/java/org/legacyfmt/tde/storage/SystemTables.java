package org.legacyfmt.tde.storage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/**
 * Reads the catalog, which is six tables in the directory {@code SYS}. They are stored like any other, but their columns
 * are described by streams of their own. Dropped objects and replaced properties stay behind as inactive rows.
 */
final class SystemTables {
    /** Tableau allows a few thousand columns, with about 25 properties each. */
    private static final int MAX_ROWS = 1 << 19;

    /** A schema, a table or a column. */
    record CatalogEntry(long id, long parent, String name, Map<String, String> properties) {}

    private final PinnedFile source;
    private final StreamDirectory directory;
    private final Place place;

    SystemTables(PinnedFile source, StreamDirectory root, Place place) {
        this.source = source;
        this.directory = source.read(file -> root.directory(file, "SYS"));
        this.place = place;
    }

    List<CatalogEntry> schemas() {
        // Schemas have no parents, so their own ids stand in.
        return entries("SCHEMAS", "ID", "SCHEMAPROPS");
    }

    List<CatalogEntry> tables() {
        return entries("TABLES", "PARENT", "TABLEPROPS");
    }

    List<CatalogEntry> columns() {
        return entries("COLUMNS", "PARENT", "COLUMNPROPS");
    }

    private List<CatalogEntry> entries(String table, String parentColumn, String propertyTable) {
        Map<Long, CatalogEntry> entries = new LinkedHashMap<>();
        forEachActiveRow(table, "ID", parentColumn, "NAME", row -> {
            CatalogEntry entry = new CatalogEntry(row.number(1), row.number(2), row.text(3), new HashMap<>());
            if (entries.put(entry.id(), entry) != null) {
                throw row.place().damaged("two rows have the id " + entry.id());
            }
        });
        forEachActiveRow(propertyTable, "PARENT", "KEY", "VALUE", row -> {
            CatalogEntry owner = entries.get(row.number(1));
            if (owner != null) {
                owner.properties().put(row.text(2), row.text(3));
            }
        });
        return List.copyOf(entries.values());
    }

    private void forEachActiveRow(String table, String first, String second, String third, Consumer<SystemRow> action) {
        Place tablePlace = place.in("system table " + table);
        List<ColumnStreams> columns = source.read(file -> {
            StreamDirectory streams = directory.directory(file, table);
            return Stream.of("ACTIVE", first, second, third)
                    .map(column -> table + "_" + column)
                    .map(name -> ColumnDescriptor.parse(
                            name, streams.properties(file, name + ".type", tablePlace.in("column " + name)), false))
                    .map(column -> ColumnStreams.open(file, streams, column))
                    .toList();
        });
        TableStreams data = new TableStreams(source, columns, Long.MAX_VALUE, Cache.NONE);
        if (data.rows() > MAX_ROWS) {
            throw tablePlace.overLimit("it has " + data.rows() + " rows, and the limit is " + MAX_ROWS);
        }
        List<List<@Nullable Object>> values = IntStream.range(0, columns.size())
                .mapToObj(column -> readColumn(
                        data, column, columns.get(column).descriptor().type()))
                .toList();
        for (int number = 0; number < data.rows(); number++) {
            SystemRow row = new SystemRow(values, number, tablePlace);
            if (row.get(0, Boolean.class)) {
                action.accept(row);
            }
        }
    }

    /** Rows with the same token share one string, so that many rows cannot multiply a long one. */
    private static List<@Nullable Object> readColumn(TableStreams data, int column, DataType type) {
        List<@Nullable Object> values = new ArrayList<>();
        Map<Integer, @Nullable Object> entries = new HashMap<>();
        SegmentLoader loader = data.loader(column);
        for (int number = 0; number < data.rowGroupCount(); number++) {
            RowGroup group = data.rowGroup(number);
            Vector vector = loader.load(group).values().readFirst(group.rows());
            entries.clear();
            for (int row = 0; row < group.rows(); row++) {
                values.add(
                        vector instanceof DictionaryVector coded
                                ? entries.computeIfAbsent(
                                        coded.codes()[row], code -> Values.get(type, coded.dictionary(), code))
                                : Values.get(type, vector, row));
            }
        }
        return values;
    }

    private record SystemRow(List<List<@Nullable Object>> columns, int row, Place place) {
        long number(int column) {
            return get(column, Long.class);
        }

        String text(int column) {
            return get(column, String.class);
        }

        <T> T get(int column, Class<T> type) {
            Object value = columns.get(column).get(row);
            if (value == null || !type.isInstance(value)) {
                throw place.damaged("row " + row + " holds NULL, or a value of the wrong type");
            }
            return type.cast(value);
        }
    }
}
