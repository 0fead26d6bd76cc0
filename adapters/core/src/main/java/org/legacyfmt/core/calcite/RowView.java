package org.legacyfmt.core.calcite;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;

/** Shows a table's batches to stock Calcite as rows of text. */
final class RowView {
    private RowView() {}

    static RelDataType rowType(List<Column> columns, RelDataTypeFactory types) {
        RelDataTypeFactory.Builder row = types.builder();
        columns.forEach(column -> row.add(column.name(), SqlTypeName.VARCHAR).nullable(column.nullable()));
        return row.build();
    }

    static Enumerable<@Nullable Object[]> rows(FormatTable table, ScanRequest request) {
        List<DataType> types = request.columns().stream()
                .map(column -> table.definition().columns().get(column).type())
                .toList();
        return Linq4j.asEnumerable(table.planScan(request).parts())
                .<Split>selectMany(part -> Linq4j.asEnumerable(List.<Split>copyOf(part.splits())))
                .selectMany(RowView::batches)
                .selectMany(batch -> Linq4j.asEnumerable(rows(batch, types)));
    }

    private static List<@Nullable Object[]> rows(Batch batch, List<DataType> types) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            @Nullable Object[] values = new Object[types.size()];
            for (int column = 0; column < values.length; column++) {
                Object value = Values.get(types.get(column), batch.column(column), row);
                values[column] = value == null ? null : ValueText.format(types.get(column), value);
            }
            rows.add(values);
        }
        return rows;
    }

    private static Enumerable<Batch> batches(Split split) {
        return new AbstractEnumerable<>() {
            @Override
            public Enumerator<Batch> enumerator() {
                return split.open();
            }
        };
    }
}
