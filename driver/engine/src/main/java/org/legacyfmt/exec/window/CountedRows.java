package org.legacyfmt.exec.window;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.exec.accumulate.RowFilter;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.exec.partition.SampleSort;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.SortedRows;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.plan.SortKey;

/** The rows that count for a call, as a bitmap with rank and select. */
final class CountedRows {
    static final CountedRows ALL = new CountedRows(new long[0]);

    /** Empty if all rows count. */
    private final long[] words;
    /** How many rows count before each word. */
    private final int[] ranks;

    private CountedRows(long[] words) {
        this.words = words;
        this.ranks = new int[words.length];
        for (int word = 1; word < words.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(words[word - 1]);
        }
    }

    /** All rows, or for IGNORE NULLS those that have a value. */
    static CountedRows of(PartitionedRows rows, int column, boolean ignoresNulls) {
        return of(rows, new RowFilter(null, ignoresNulls ? List.of(column) : List.of()), List.of());
    }

    /** The rows that pass a filter. With distinct keys, only the first row that has them in each partition. */
    static CountedRows of(PartitionedRows rows, RowFilter filter, List<Integer> distinctKeys) {
        if (filter.condition() == null && filter.notNull().isEmpty() && distinctKeys.isEmpty()) {
            return ALL;
        }
        rows.reserve(rows.size() / 4);
        BitSet counted = new BitSet();

        int[] passing = new int[Batch.MAX_ROWS];
        for (int first = 0, size; first < rows.size(); first += size) {
            size = rows.batchSize(first);
            Batch batch = rows.batch(first, size);
            int count = filter.select(batch, passing);
            if (count == size) {
                counted.set(first, first + size);
            } else {
                for (int i = 0; i < count; i++) {
                    counted.set(first + passing[i]);
                }
            }
        }
        CountedRows passed = of(rows, counted);
        return distinctKeys.isEmpty() ? passed : of(rows, passed.firstAppearances(rows, distinctKeys));
    }

    private static CountedRows of(PartitionedRows rows, BitSet counted) {
        return counted.nextClearBit(0) == rows.size()
                ? ALL
                : new CountedRows(Arrays.copyOf(counted.toLongArray(), rows.size() / Long.SIZE + 1));
    }

    boolean contains(int row) {
        return words.length == 0 || (words[row / Long.SIZE] >>> row & 1) != 0;
    }

    /** How many of them come before a row. */
    int before(int row) {
        return words.length == 0
                ? row
                : ranks[row / Long.SIZE] + Long.bitCount(words[row / Long.SIZE] & ((1L << row) - 1));
    }

    /** The row that has so many of them before it. */
    int row(int number) {
        if (words.length == 0) {
            return number;
        }
        int word = 0;
        for (int high = words.length - 1; word < high; ) {
            int middle = (word + high + 1) >>> 1;
            if (ranks[middle] <= number) {
                word = middle;
            } else {
                high = middle - 1;
            }
        }
        long bits = words[word];
        for (int skipped = ranks[word]; skipped < number; skipped++) {
            bits &= bits - 1;
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
    }

    /** Some columns of the rows that count, and then the numbers of those rows. */
    Source read(PartitionedRows rows, List<Integer> columns) {
        NumberedBatch numbered = new NumberedBatch(columns.size());
        SelectedBatch selected = new SelectedBatch();
        int[] picked = new int[Batch.MAX_ROWS];
        Stage keepCounted = batch -> {
            Batch all = numbered.of(Columns.view(batch, columns));
            int first = (int) Pipeline.firstPosition(all, columns.size());
            int count = 0;
            for (int row = 0; row < all.size(); row++) {
                picked[count] = row;
                count += contains(first + row) ? 1 : 0;
            }
            return count == 0 ? null : selected.of(all, picked, count);
        };
        return Source.of(lane -> keepCounted.over(rows.read(), rows.scope()));
    }

    /** The first row with each key in each partition. Sorting finds them, as a table of the keys might not fit in memory. */
    private BitSet firstAppearances(PartitionedRows rows, List<Integer> keys) {
        int width = keys.size();
        List<DataType> types = concat(Columns.pick(rows.types(), keys), List.of(DataType.BIGINT, DataType.BIGINT));
        List<SortKey> order = RowOrder.ascending(concat(List.of(width + 1), Columns.range(0, width)));
        RowSpans partition = rows.partitions();
        Stage addPartitions = batch -> {
            long[] numbers = ((LongVector) batch.column(width)).values();
            long[] partitions = new long[batch.size()];
            for (int row = 0; row < partitions.length; row++) {
                partition.moveTo((int) numbers[row]);
                partitions[row] = partition.number();
            }
            return Batch.of(
                    batch.size(),
                    Columns.append(Columns.all(batch, width + 1), new LongVector(partitions, null, batch.size())));
        };
        BitSet firsts = new BitSet();
        try (Scope scope = rows.scope().child()) {
            Source sorted = SampleSort.sort(
                    scope,
                    types,
                    order,
                    true,
                    new Pipeline(scope, types.size(), own -> read(rows, keys).through(own, () -> addPartitions)));
            Batches batches = new Pipeline(scope, types.size(), unused -> sorted).readAll();
            SortedRows each = new SortedRows(
                    batches, types.size(), order.stream().map(SortKey::column).toList(), scope);
            while (each.advance()) {
                if (each.startsGroup()) {
                    firsts.set((int) ((LongVector) each.columns()[width]).values()[each.row()]);
                }
            }
        }
        return firsts;
    }
}
