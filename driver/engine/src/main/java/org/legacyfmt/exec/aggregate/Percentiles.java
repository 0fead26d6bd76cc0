package org.legacyfmt.exec.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.accumulate.OrderedWords;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;

/**
 * Gives a row for each group of a range: the stored columns of one of its rows, and then the percentiles of one column.
 * Numbers are found by selection. Anything else is sorted.
 */
final class Percentiles implements Batches {
    private final List<AggregateCall> calls;

    private final PartitionedRows rows;
    private final boolean isSorted;
    private final RowSpans group;
    private final RankSelector selector;
    private final PageCursor fractions;

    private int next;

    /** The calls' arguments are among the rows' columns. Unless the rows are sorted, all have the same first one. */
    Percentiles(List<AggregateCall> calls, PartitionedRows rows, boolean isSorted) {
        this.calls = calls;
        this.isSorted = isSorted;
        this.rows = rows;
        this.group = rows.partitions();
        this.selector = new RankSelector(rows, calls.get(0).arguments().get(0));
        this.fractions =
                rows.cursor(calls.stream().map(call -> call.arguments().get(1)).toList());
    }

    /** Each call becomes the value of its own column in the group's only row. Those columns stand before the positions. */
    static GroupLayout.Input input(List<AggregateCall> calls, List<DataType> types) {
        List<DataType> widened = new ArrayList<>(types);
        List<AggregateCall> firsts = new ArrayList<>();
        for (AggregateCall call : calls) {
            int column = widened.size() - 1;
            widened.add(column, call.type());
            firsts.add(AggregateCall.of(AggregateFunction.FIRST, call.type(), List.of(column)));
        }
        return new GroupLayout.Input(firsts, widened);
    }

    @Override
    public @Nullable Batch next() {
        if (next == rows.size()) {
            return null;
        }
        int[] firstRows = new int[rows.batchSize(next)];
        long[][] found = new long[calls.size()][firstRows.length];
        int count = 0;
        for (; count < firstRows.length && next < rows.size(); count++, next = group.end()) {
            group.moveTo(next);
            firstRows[count] = next;
            find(found, count);
        }
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < rows.types().size(); column++) {
            columns.add(rows.take(column, firstRows, count));
        }
        for (int call = 0; call < found.length; call++) {
            long[] results = found[call];
            int value = calls.get(call).arguments().get(0);
            columns.add(
                    isSorted
                            ? rows.take(
                                    value,
                                    Arrays.stream(results)
                                            .mapToInt(Math::toIntExact)
                                            .toArray(),
                                    count)
                            : OrderedWords.toVector(
                                    rows.types().get(value).kind().isFloating(), results, null, count));
        }
        return Batch.of(count, columns);
    }

    /** Notes each call's result for the current group: its word, or its row if the rows are sorted. */
    private void find(long[][] found, int index) {
        int size = group.end() - group.start();
        int at = fractions.seek(group.start());

        selector.moveTo(group.start(), group.end());
        for (int call = 0; call < calls.size(); call++) {
            double fraction = ((DoubleVector) fractions.column(call)).values()[at];
            int rank = (int) CallNeeds.percentileIndex(calls.get(call), fraction, size);
            found[call][index] = isSorted ? (long) group.start() + rank : selector.select(rank);
        }
    }
}
