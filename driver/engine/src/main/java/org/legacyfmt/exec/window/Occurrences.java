package org.legacyfmt.exec.window;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.SampleSort;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.SortedRows;
import org.legacyfmt.plan.SortKey;

/**
 * Links each row that counts to the previous and the next one with the same keys. One sort brings equal keys together, and
 * a second puts the links back in the order of the rows, so no table of the keys has to fit in memory.
 */
final class Occurrences implements Batches {
    /** The row's number. */
    static final int ROW = 0;

    /** A number that ascends with its keys. */
    static final int RANK = 1;

    /** The previous row with its keys, or -1. */
    static final int PREVIOUS = 2;

    /** The next row with its keys, or a number beyond all rows. */
    static final int NEXT = 3;

    private static final List<DataType> TYPES = Collections.nCopies(NEXT + 1, DataType.BIGINT);

    private final SortedRows sorted;
    private final int numbers;
    private boolean hasRow;
    private long rank;
    private long previous = -1;

    private Occurrences(SortedRows sorted, int numbers) {
        this.sorted = sorted;
        this.numbers = numbers;
        this.hasRow = sorted.advance();
    }

    /** One row of links for each row that counts, in their order. */
    static PartitionedRows link(PartitionedRows rows, CountedRows counted, List<SortKey> keys) {
        return SampleSort.toOnePartition(rows.scope(), TYPES, List.of(RowOrder.ascending(ROW)), scope -> {
            Occurrences links = new Occurrences(sort(rows, counted, keys, scope), keys.size());
            return Source.of(lane -> links);
        });
    }

    @Override
    public @Nullable Batch next() {
        long[][] columns = new long[TYPES.size()][Batch.MAX_ROWS];
        int size = 0;
        for (; hasRow && size < Batch.MAX_ROWS; size++) {
            long row = currentRow();
            hasRow = sorted.advance();
            boolean repeats = hasRow && !sorted.startsGroup();
            columns[ROW][size] = row;
            columns[RANK][size] = rank;
            columns[PREVIOUS][size] = previous;
            columns[NEXT][size] = repeats ? currentRow() : Integer.MAX_VALUE;
            previous = repeats ? row : -1;
            rank += repeats ? 0 : 1;
        }
        int count = size;
        return count == 0
                ? null
                : Batch.of(
                        count,
                        Stream.of(columns)
                                .<Vector>map(values -> new LongVector(values, null, count))
                                .toList());
    }

    /** The keys and then the number of each row that counts. Equal keys keep the order of their rows. */
    private static SortedRows sort(PartitionedRows rows, CountedRows counted, List<SortKey> keys, Scope scope) {
        List<Integer> columns = keys.stream().map(SortKey::column).toList();
        List<DataType> types = NumberedBatch.types(Columns.pick(rows.types(), columns));
        List<SortKey> order = RowOrder.renumber(keys);
        Source sorted = SampleSort.sort(
                scope, types, order, true, new Pipeline(scope, types.size(), unused -> counted.read(rows, columns)));
        Batches batches = new Pipeline(scope, types.size(), unused -> sorted).readAll();
        return new SortedRows(batches, types.size(), Columns.range(0, keys.size()), scope);
    }

    private long currentRow() {
        return ((LongVector) sorted.columns()[numbers]).values()[sorted.row()];
    }
}
