package org.legacyfmt.testing.scan;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;

/** Opens a database of whichever format is on the class path, and reads it as the driver does, into boxed values. */
public final class Scans {
    private Scans() {}

    public static OpenContext context(Map<String, String> options) {
        return context(options, Cache.NONE);
    }

    public static OpenContext context(Map<String, String> options, Cache cache) {
        return new OpenContext(options, cache, TempFolder.inDefaultDirectory());
    }

    public static Database open(Path path) {
        return open(path, Map.of());
    }

    public static Database open(Path path, Map<String, String> options) {
        return open(path, context(options));
    }

    public static Database open(Path path, Cache cache) {
        return open(path, context(Map.of(), cache));
    }

    public static Database open(Path path, OpenContext context) {
        return openAll(path, context).collect(onlyElement());
    }

    /** All the databases at a path, such as the members of a package. */
    public static Stream<Database> openAll(Path path, OpenContext context) {
        return ServiceLoader.load(FormatSchemaFactory.class).stream()
                .flatMap(format -> format.get().open(path, context).stream());
    }

    public static FormatSchema snapshot(Path path) {
        return snapshot(open(path));
    }

    public static FormatSchema snapshot(Path path, Map<String, String> options) {
        return snapshot(open(path, options));
    }

    public static FormatSchema snapshot(Database database) {
        return database.snapshot(Cancellation.NEVER);
    }

    public static FormatTable table(Path path, String name) {
        return table(open(path), name);
    }

    /** The table as it is now. */
    public static FormatTable table(Database database, String name) {
        return table(snapshot(database), name);
    }

    /** Of tables with one name in several schemas, the first. */
    public static FormatTable table(FormatSchema schema, String name) {
        return schema.formatTables().stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No table " + name));
    }

    public static List<String> tableNames(Database database) {
        return tableNames(snapshot(database));
    }

    /** System tables are left out. */
    public static List<String> tableNames(FormatSchema schema) {
        return schema.formatTables().stream()
                .filter(table -> !table.isSystem())
                .map(FormatTable::name)
                .toList();
    }

    public static List<String> columnNames(FormatTable table) {
        return table.definition().columns().stream().map(Column::name).toList();
    }

    /** The names of the columns that {@link #rows(FormatTable)} gives. */
    public static List<String> visibleNames(FormatTable table) {
        return table.definition().visibleColumns().stream().map(Column::name).toList();
    }

    public static DataType type(FormatTable table, int column) {
        return table.definition().columns().get(column).type();
    }

    public static List<@Nullable Object> column(FormatTable table, int position) {
        return rows(table, ScanRequest.of(List.of(position))).stream()
                .map(row -> row.get(0))
                .toList();
    }

    public static List<List<@Nullable Object>> rows(FormatTable table) {
        return rows(table, Map.of());
    }

    /** The rows that a scan with these filters delivers, which may be more than the filters want. */
    public static List<List<@Nullable Object>> rows(FormatTable table, Map<Integer, ColumnFilter> filters) {
        return rows(table, new ScanRequest(table.visiblePositions(), filters));
    }

    public static List<List<@Nullable Object>> rows(FormatTable table, ScanRequest request) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        forEachRow(table, request, rows::add);
        return rows;
    }

    public static void forEachRow(FormatTable table, ScanRequest request, Consumer<List<@Nullable Object>> action) {
        List<DataType> types =
                request.columns().stream().map(column -> type(table, column)).toList();
        forEachBatch(table, request, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                @Nullable Object[] values = new Object[types.size()];
                for (int column = 0; column < values.length; column++) {
                    values[column] = Values.get(types.get(column), batch.column(column), row);
                }
                action.accept(row(values));
            }
        });
    }

    public static void forEachBatch(FormatTable table, ScanRequest request, Consumer<Batch> action) {
        table.planScan(request).parts().forEach(part -> forEachBatch(part, action));
    }

    public static void forEachBatch(Part part, Consumer<Batch> action) {
        for (Split split : part.splits()) {
            try (BatchEnumerator batches = split.open()) {
                while (batches.moveNext()) {
                    action.accept(batches);
                }
            }
        }
    }

    /** A row that, unlike {@code List.of}, may hold NULLs. */
    public static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    /** The messages of the faults that verification finds. */
    public static List<String> faults(FormatTable table) {
        List<String> messages = new ArrayList<>();
        table.verify(fault -> messages.add(String.valueOf(fault.getMessage())));
        return messages;
    }

    public static void assertFault(ThrowingCallable reading, Fault fault, String... phrases) {
        assertThatExceptionOfType(FormatException.class)
                .isThrownBy(reading)
                .withMessageContainingAll(phrases)
                .matches(failure -> failure.fault() == fault, "is " + fault);
    }
}
