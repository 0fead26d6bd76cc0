package org.legacyfmt.sql.optimise;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Values;

/** A view of a table with its parts in the order of a column that is constant in each, NULL last. */
final class OrderedTable extends FormatTable {
    private final FormatTable table;
    private final int column;
    private final boolean descending;

    OrderedTable(FormatTable table, int column, boolean descending) {
        this.table = table;
        this.column = column;
        this.descending = descending;
    }

    /** Whether the table has several parts, and the column one value in each, which is not NULL. */
    static boolean isPartitionedBy(FormatTable table, int column) {
        List<? extends Part> parts =
                table.planScan(ScanRequest.of(List.of(column))).parts();
        return parts.size() > 1
                && parts.stream()
                        .allMatch(part -> part.constant(column)
                                .filter(value -> !value.isNull(0))
                                .isPresent());
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public TableDefinition definition() {
        return table.definition();
    }

    @Override
    public long estimatedRows() {
        return table.estimatedRows();
    }

    @Override
    public Scan planScan(ScanRequest request) {
        DataType type = definition().columns().get(column).type();
        Comparator<@Nullable Object> ascending = ValueOrder::compare;
        Comparator<Part> order = Comparator.<Part, @Nullable Object>comparing(
                part -> Values.get(type, part.constant(column).orElseThrow(), 0),
                Comparator.nullsLast(descending ? ascending.reversed() : ascending));
        Scan scan = table.planScan(request);
        return new Scan(
                scan.parts().stream().sorted(order).toList(),
                scan.description() + (descending ? ", highest first" : ", lowest first"));
    }
}
