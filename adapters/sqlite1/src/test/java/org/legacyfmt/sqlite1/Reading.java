package org.legacyfmt.sqlite1;

import static com.google.common.collect.MoreCollectors.onlyElement;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.vector.Values;

/** Reads databases through the scan contract, as boxed values. */
final class Reading {
    static final Map<String, String> AS_TEXT = Map.of("types", "text");

    private Reading() {}

    static Database open(Path path, Map<String, String> options, Cache cache) {
        return new Sqlite1SchemaFactory()
                .open(path, new OpenContext(options, cache, TempFolder.inDefaultDirectory())).stream()
                        .collect(onlyElement());
    }

    static FormatSchema snapshot(Path path, Map<String, String> options) {
        return open(path, options, Cache.NONE).snapshot(Cancellation.NEVER);
    }

    static FormatTable table(Path path, String name) {
        return table(snapshot(path, Map.of()), name);
    }

    /** The table as it is now. */
    static FormatTable table(Database database, String name) {
        return table(database.snapshot(Cancellation.NEVER), name);
    }

    static FormatTable table(FormatSchema schema, String name) {
        return schema.formatTables().stream()
                .filter(table -> table.name().equals(name))
                .collect(onlyElement());
    }

    static List<String> userTables(FormatSchema schema) {
        return schema.formatTables().stream()
                .filter(table -> !table.isSystem())
                .map(FormatTable::name)
                .toList();
    }

    static List<String> columnNames(FormatTable table) {
        return table.definition().columns().stream().map(Column::name).toList();
    }

    static List<List<Object>> rows(FormatTable table) {
        return rows(table, ScanRequest.of(table.allColumns()));
    }

    static List<Object> values(FormatTable table, int column) {
        return rows(table, ScanRequest.of(List.of(column))).stream()
                .map(row -> row.get(0))
                .toList();
    }

    static List<List<Object>> rows(FormatTable table, ScanRequest request) {
        List<Column> columns = request.columns().stream()
                .map(table.definition().columns()::get)
                .toList();
        List<List<Object>> rows = new ArrayList<>();
        for (Part part : table.planScan(request).parts()) {
            for (Split split : part.splits()) {
                try (BatchEnumerator batches = split.open()) {
                    while (batches.moveNext()) {
                        addRows(batches, columns, rows);
                    }
                }
            }
        }
        return rows;
    }

    static List<FormatException> faults(FormatTable table) {
        List<FormatException> faults = new ArrayList<>();
        table.verify(faults::add);
        return faults;
    }

    private static void addRows(BatchEnumerator batch, List<Column> columns, List<List<Object>> rows) {
        for (int row = 0; row < batch.size(); row++) {
            List<Object> values = new ArrayList<>();
            for (int column = 0; column < columns.size(); column++) {
                values.add(Values.get(columns.get(column).type(), batch.column(column), row));
            }
            rows.add(values);
        }
    }
}
