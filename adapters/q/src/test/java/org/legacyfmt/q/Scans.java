package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;

/** Reads through the scan contract, as the driver does. */
final class Scans {
    private Scans() {}

    static Database open(Path path) {
        return open(path, Map.of());
    }

    static Database open(Path path, Map<String, String> options) {
        return Iterables.getOnlyElement(new QSchemaFactory().open(path, OpenContext.of(options)));
    }

    static Database open(Path path, Cache cache) {
        OpenContext context = new OpenContext(Map.of(), cache, TempFolder.inDefaultDirectory());
        return Iterables.getOnlyElement(new QSchemaFactory().open(path, context));
    }

    static FormatSchema snapshot(Database database) {
        return database.snapshot(Cancellation.NEVER);
    }

    static List<String> tableNames(Database database) {
        return snapshot(database).formatTables().stream().map(FormatTable::name).toList();
    }

    static FormatTable table(Path path, String name) {
        return table(open(path), name);
    }

    static FormatTable table(Database database, String name) {
        return table(snapshot(database), name);
    }

    static FormatTable table(FormatSchema schema, String name) {
        return schema.formatTables().stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No table " + name));
    }

    static List<List<Object>> rows(FormatTable table) {
        return rows(table, Map.of());
    }

    /** The rows that a scan with these filters delivers, which may be more than the filters want. */
    static List<List<Object>> rows(FormatTable table, Map<Integer, ColumnFilter> filters) {
        return rows(table, new ScanRequest(table.allColumns(), filters));
    }

    static List<Object> column(FormatTable table, int position) {
        return Lists.transform(rows(table, ScanRequest.of(List.of(position))), row -> row.get(0));
    }

    static List<List<Object>> rows(FormatTable table, ScanRequest request) {
        List<DataType> types = Lists.transform(
                request.columns(),
                position -> table.definition().columns().get(position).type());
        List<List<Object>> rows = new ArrayList<>();
        forEachBatch(table, request, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                Object[] values = new Object[types.size()];
                for (int column = 0; column < values.length; column++) {
                    values[column] = Values.get(types.get(column), batch.column(column), row);
                }
                rows.add(Arrays.asList(values));
            }
        });
        return rows;
    }

    static void forEachBatch(FormatTable table, ScanRequest request, Consumer<Batch> action) {
        for (Part part : table.planScan(request).parts()) {
            for (Split split : part.splits()) {
                try (BatchEnumerator batches = split.open()) {
                    while (batches.moveNext()) {
                        action.accept(batches);
                    }
                }
            }
        }
    }

    static List<String> faults(FormatTable table) {
        List<String> messages = new ArrayList<>();
        table.verify(fault -> messages.add(fault.getMessage()));
        return messages;
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static void assertFails(Runnable action, Fault fault, String... phrases) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        FormatException.class,
                        e -> assertThat(e.fault()).as(e.getMessage()).isEqualTo(fault))
                .hasMessageContainingAll(phrases);
    }
}
