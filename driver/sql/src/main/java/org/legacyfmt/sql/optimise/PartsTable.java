package org.legacyfmt.sql.optimise;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.plan.Plan;

/** A view of a table with one row for each part that has any: the part's constant columns, and then its row count. */
final class PartsTable extends FormatTable {
    private static final Column ROW_COUNT = new Column("row count", DataType.BIGINT, false, "", "");

    private final FormatTable table;

    PartsTable(FormatTable table) {
        this.table = table;
    }

    /** A scan of this view with the columns and hints of a scan of the table, and the row count. */
    Plan scanLike(Plan.Scan scan) {
        List<Integer> columns = new ArrayList<>(scan.request().columns());
        List<DataType> types = new ArrayList<>(scan.types());
        columns.add(countColumn());
        types.add(ROW_COUNT.type());
        return new Plan.Scan(
                scan.name(), this, new ScanRequest(columns, scan.request().filters()), List.copyOf(types));
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public TableDefinition definition() {
        return TableDefinition.of(Stream.concat(table.definition().columns().stream(), Stream.of(ROW_COUNT))
                .toList());
    }

    @Override
    public long estimatedRows() {
        return table.planScan(ScanRequest.of(List.of())).parts().size();
    }

    @Override
    public Scan planScan(ScanRequest request) {
        List<Integer> constants = request.columns().subList(0, request.columns().size() - 1);
        Scan scan = table.planScan(new ScanRequest(constants, request.filters()));
        return new Scan(
                scan.parts().stream()
                        .map(part -> new Summary(part, constants, countColumn()))
                        .toList(),
                (scan.description().isEmpty() ? "" : scan.description() + "; ") + "row counts only");
    }

    private int countColumn() {
        return table.definition().columns().size();
    }

    /** The count is not offered as a constant, so that it is fetched only for parts that pass the filter. */
    private record Summary(Part part, List<Integer> constants, int countColumn) implements Part {
        @Override
        public String name() {
            return part.name();
        }

        @Override
        public long rowCount() {
            return Long.signum(part.rowCount());
        }

        @Override
        public long storedBytes() {
            return part.storedBytes();
        }

        @Override
        public Optional<FlatVector> constant(int column) {
            return column == countColumn ? Optional.empty() : part.constant(column);
        }

        @Override
        public List<Split> splits() {
            return List.of(() -> new OneRow(part, constants));
        }
    }

    private static final class OneRow extends BatchEnumerator {
        private final List<Vector> columns = new ArrayList<>();
        private boolean hasNext;

        OneRow(Part part, List<Integer> constants) {
            long rows = part.rowCount();
            constants.forEach(column -> columns.add(part.constant(column).orElseThrow()));
            columns.add(Values.single(ROW_COUNT.type(), rows));
            hasNext = rows > 0;
        }

        @Override
        public boolean moveNext() {
            boolean moved = hasNext;
            hasNext = false;
            return moved;
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public Vector column(int index) {
            return columns.get(index);
        }

        @Override
        public void close() {}
    }
}
