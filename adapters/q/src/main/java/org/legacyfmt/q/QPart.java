package org.legacyfmt.q;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.q.storage.ColumnTarget;
import org.legacyfmt.q.storage.QColumnReader;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.RowRange;
import org.legacyfmt.q.storage.StoredColumn;
import org.legacyfmt.q.storage.StoredTable;
import org.legacyfmt.q.storage.ValueFilter;

/** One piece of a table within a scan. A partition that does not have the table is a part without rows. */
final class QPart implements Part {
    private static final int SPLIT_ROWS = 1 << 18;

    private final QTable table;
    private final Piece piece;
    private final List<Integer> columns;
    private final Map<Integer, ValueFilter> filters;
    private final Supplier<FlatVector> partitionValue;

    QPart(QTable table, Piece piece, List<Integer> columns, Map<Integer, ValueFilter> filters) {
        this.table = table;
        this.piece = piece;
        this.columns = columns;
        this.filters = filters;
        this.partitionValue = Suppliers.memoize(
                () -> Values.single(table.sqlType(PartitionedTable.PARTITION_COLUMN), piece.partitionValue()));
    }

    @Override
    public String name() {
        return piece.name();
    }

    @Override
    public long rowCount() {
        return piece.table().map(StoredTable::rows).orElse(0L);
    }

    @Override
    public long storedBytes() {
        return piece.table().map(StoredTable::storedBytes).orElse(0L);
    }

    @Override
    public Optional<FlatVector> constant(int column) {
        return table.column(column).isVirtual() ? Optional.of(partitionValue.get()) : Optional.empty();
    }

    @Override
    public List<Split> splits() {
        table.snapshot().context().cancellation().check();
        return piece.table()
                .filter(stored -> stored.rows() > 0)
                .map(this::splits)
                .orElse(List.of());
    }

    private List<Split> splits(StoredTable stored) {
        Map<Long, List<RowRange>> byBoundary = new LinkedHashMap<>();
        for (RowRange range : wantedRows(stored)) {
            for (long start = range.start(); start < range.end(); ) {
                long boundary = RowRange.nextBoundary(start, SPLIT_ROWS);
                long end = Math.min(boundary, range.end());
                byBoundary.computeIfAbsent(boundary, key -> new ArrayList<>()).add(new RowRange(start, end));
                start = end;
            }
        }
        return byBoundary.values().stream()
                .<Split>map(ranges -> () -> open(stored, ranges))
                .toList();
    }

    private List<RowRange> wantedRows(StoredTable stored) {
        List<RowRange> wanted = List.of(new RowRange(0, stored.rows()));
        for (Map.Entry<Integer, ValueFilter> entry : filters.entrySet()) {
            ValueFilter filter = entry.getValue();
            Optional<StoredColumn> column = table.storedColumn(stored, entry.getKey());
            if (column.isPresent()) {
                ColumnTarget target = table.target(stored, column.get(), entry.getKey());
                wanted = RowRange.intersect(wanted, column.get().lookUp(filter, target));
            } else if (!filter.filter().accepts(null)) {
                return List.of();
            }
        }
        return wanted;
    }

    private QEnumerator open(StoredTable stored, List<RowRange> ranges) {
        stored.checkUnchanged();
        List<QEnumerator.Source> sources = columns.stream()
                .map(position -> new QEnumerator.Source(
                        () -> reader(stored, position),
                        table.column(position).type().form() != QColumnType.Form.ATOM))
                .toList();
        return new QEnumerator(sources, ranges);
    }

    private QColumnReader reader(StoredTable stored, int position) {
        return table.storedColumn(stored, position)
                .map(column -> column.open(table.target(stored, column, position)))
                .orElseGet(() -> new ConstantReader(
                        constant(position).orElseGet(() -> Values.single(table.sqlType(position), null))));
    }

    /** Gives the partition's value, or NULL for a column that was added after the partition was written. */
    private record ConstantReader(FlatVector value) implements QColumnReader {
        @Override
        public Vector read(long first, int count) {
            return DictionaryVector.constant(value, count);
        }

        @Override
        public Vector read(long first, int[] rows, int count) {
            return DictionaryVector.constant(value, count);
        }

        @Override
        public void close() {}
    }
}
