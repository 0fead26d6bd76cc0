package org.legacyfmt.sql.planner;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.Query;
import org.legacyfmt.sql.ResultColumn;

/** The results of EXPLAIN and DESCRIBE. */
final class Reports {
    private Reports() {}

    static Query ofPlan(List<String> lines) {
        return ofText(
                List.of("plan"),
                lines.stream().<List<@Nullable Object>>map(List::of).toList());
    }

    /** The columns have DuckDB's names. */
    static Query ofColumns(List<ResultColumn> columns) {
        return ofText(
                List.of("column_name", "column_type", "null"),
                columns.stream()
                        .map(column -> List.<@Nullable Object>of(
                                column.label(), column.type().toString(), column.nullable() ? "YES" : "NO"))
                        .toList());
    }

    private static Query ofText(List<String> labels, List<List<@Nullable Object>> rows) {
        return new Query(
                new Plan.Values(Collections.nCopies(labels.size(), DataType.VARCHAR), rows),
                labels.stream()
                        .map(label -> new ResultColumn(label, DataType.VARCHAR, false, List.of()))
                        .toList());
    }
}
