package org.legacyfmt.cli.export;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.exec.Cursor;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.PlannedTable;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.session.Rows;
import org.legacyfmt.session.Session;
import org.legacyfmt.sql.ResultColumn;

/** Reads a table one partition at a time, through the engine, so with its threads, filters and memory budget. */
final class PartitionReader {
    private static final Escaper HIVE_ESCAPER = new PercentEscaper("-_.", false);
    private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";

    /**
     * The parts that share a value of the partition column, or all the parts of a table that has none.
     *
     * @param name as Hive names its folder, {@code date=2024-01-02}; empty for a whole table
     */
    record Slice(String name, List<Part> parts) {
        long rowCount() {
            return parts.stream().mapToLong(Part::rowCount).sum();
        }
    }

    private final Session session;
    private final FormatTable table;
    private final OptionalInt partitionColumn;
    private final RowCondition condition;
    private final ScanRequest request;

    PartitionReader(Session session, FormatTable table, OptionalInt partitionColumn, RowCondition condition) {
        this.session = session;
        this.table = table;
        this.partitionColumn = partitionColumn;
        this.condition = condition;
        BitSet columns = condition.onRows().columns();
        columns.set(0, table.definition().visibleColumns().size());
        request = new ScanRequest(columns.stream().boxed().toList(), condition.hints());
    }

    RowCondition condition() {
        return condition;
    }

    /** The slices that the condition wants, found without opening any. */
    List<Slice> slices() {
        List<Part> parts = List.copyOf(table.planScan(request).parts());
        if (partitionColumn.isEmpty()) {
            return List.of(new Slice("", parts));
        }
        Column column = table.definition().columns().get(partitionColumn.getAsInt());
        Map<String, List<Part>> byName = new LinkedHashMap<>();
        for (Part part : parts) {
            FlatVector constant = part.constant(partitionColumn.getAsInt()).orElseThrow();
            if (condition.acceptsPartition(constant)) {
                Object value = Values.get(column.type(), constant, 0);
                String text = value == null ? HIVE_NULL : HIVE_ESCAPER.escape(ValueText.format(column.type(), value));
                byName.computeIfAbsent(HIVE_ESCAPER.escape(column.name()) + "=" + text, name -> new ArrayList<>())
                        .add(part);
            }
        }
        return byName.entrySet().stream()
                .map(named -> new Slice(named.getKey(), named.getValue()))
                .toList();
    }

    /** The wanted rows of a slice in storage order, with all the visible columns under the given names. */
    Rows read(Slice slice, List<ResultColumn> columns) {
        List<DataType> types = request.columns().stream()
                .map(column -> table.definition().columns().get(column).type())
                .toList();
        FormatTable sliced = new PlannedTable(table, new Scan(slice.parts(), slice.name()));
        Plan plan = new Plan.Scan(table.name(), sliced, request, types);
        if (!condition.keepsAllRows()) {
            plan = new Plan.Filter(plan, condition.onRows().moveColumns(request.columns()::indexOf));
        }
        Cursor cursor =
                session.execute(new Plan.Project(plan, Plans.columns(plan).subList(0, columns.size())));
        return Rows.of(columns, cursor::next, cursor::close);
    }
}
