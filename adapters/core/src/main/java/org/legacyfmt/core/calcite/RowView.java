package org.legacyfmt.core.calcite;

import java.util.List;
import java.util.Map;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;

/** Shows a table's batches to stock Calcite as rows of its own types. */
record RowView(String tableName, List<Column> columns, Conversion conversion, RelDataTypeFactory types) {
    RelDataType rowType() {
        RelDataTypeFactory.Builder row = types.builder();
        for (Column column : columns) {
            row.add(column.name(), stockType(column).sqlType()).nullable(column.nullable());
        }
        return row.build();
    }

    /**
     * Starts a scan.
     *
     * @param projects positions in the table, which may repeat
     * @param release run once, when the rows end, fail or are closed
     */
    Enumerator<@Nullable Object[]> rows(
            FormatTable table, List<Integer> projects, Map<Integer, ColumnFilter> filters, Runnable release) {
        List<Integer> distinct = projects.stream().distinct().toList();
        int[] positions = projects.stream().mapToInt(distinct::indexOf).toArray();
        List<Column> projected = projects.stream().map(columns::get).toList();
        List<StockType> stockTypes = projected.stream().map(this::stockType).toList();
        RowEnumerator.RowReader reader = (Batch batch, int row) -> {
            @Nullable Object[] values = new Object[positions.length];
            for (int i = 0; i < values.length; i++) {
                values[i] =
                        stockTypes.get(i).convert(Values.get(projected.get(i).type(), batch.column(positions[i]), row));
            }
            return values;
        };
        return new RowEnumerator(table.planScan(new ScanRequest(distinct, filters)), reader, release);
    }

    private StockType stockType(Column column) {
        return StockType.of(column.type(), conversion, types, "Column " + column.name() + " of table " + tableName);
    }
}
