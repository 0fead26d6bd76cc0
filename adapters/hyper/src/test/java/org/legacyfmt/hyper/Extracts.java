package org.legacyfmt.hyper;

import static com.google.common.collect.MoreCollectors.onlyElement;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;

/** Opens Hyper files and reads them through the scan contract. */
final class Extracts {
    static final HyperSchemaFactory FACTORY = new HyperSchemaFactory();

    private Extracts() {}

    static Path fixture(String name) {
        return TestDatabases.path("hyper/" + name + ".hyper");
    }

    /** Writes a table {@code t} with one text column. */
    static Path write(Path file, String... values) {
        try (HyperWriter writer = new HyperWriter(file)) {
            writer.table("t", "v text").rows(Arrays.stream(values).map(List::of).toList());
        }
        return file;
    }

    static Database open(Path path, OpenContext context) {
        return FACTORY.open(path, context).stream().collect(onlyElement());
    }

    static FormatSchema schema(Path path) {
        return schema(path, Map.of());
    }

    static FormatSchema schema(Path path, Map<String, String> options) {
        return open(path, OpenContext.of(options)).snapshot(Cancellation.NEVER);
    }

    static FormatTable table(Path path, String name) {
        return table(schema(path), name);
    }

    static FormatTable table(Database database, String name) {
        return table(database.snapshot(Cancellation.NEVER), name);
    }

    static FormatTable table(FormatSchema schema, String name) {
        return schema.formatTables().stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    static DataType type(FormatTable table, int column) {
        return table.definition().columns().get(column).type();
    }

    static void forEachBatch(Part part, Consumer<Batch> action) {
        part.splits().forEach(split -> {
            try (BatchEnumerator batches = split.open()) {
                while (batches.moveNext()) {
                    action.accept(batches.current());
                }
            }
        });
    }

    static void forEachRow(FormatTable table, ScanRequest request, Consumer<List<Object>> action) {
        List<DataType> types =
                request.columns().stream().map(column -> type(table, column)).toList();
        for (Part part : table.planScan(request).parts()) {
            forEachBatch(part, batch -> {
                for (int row = 0; row < batch.size(); row++) {
                    Object[] values = new Object[types.size()];
                    for (int column = 0; column < values.length; column++) {
                        values[column] = Values.get(types.get(column), batch.column(column), row);
                    }
                    action.accept(Arrays.asList(values));
                }
            });
        }
    }

    static List<List<Object>> rows(FormatTable table, ScanRequest request) {
        List<List<Object>> rows = new ArrayList<>();
        forEachRow(table, request, rows::add);
        return rows;
    }

    static List<List<Object>> rows(FormatTable table) {
        return rows(table, ScanRequest.of(table.allColumns()));
    }

    static List<Object> firstColumn(FormatTable table) {
        return rows(table, ScanRequest.of(List.of(0))).stream()
                .map(row -> row.get(0))
                .toList();
    }

    static List<String> faults(FormatTable table) {
        List<FormatException> faults = new ArrayList<>();
        table.verify(faults::add);
        return faults.stream().map(Throwable::getMessage).toList();
    }
}
