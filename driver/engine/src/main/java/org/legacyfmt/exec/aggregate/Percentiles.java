package org.legacyfmt.exec.aggregate;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.accumulate.OrderedWords;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.partition.PartitionRange;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;

/**
 * Gives a row for each group of a range: the stored columns of one of its rows, and then the percentiles of one column.
 * Numbers are found by selection. Text, and decimals that do not fit a long, are sorted.
 */
final class Percentiles implements Batches {
    /** A larger group is first narrowed down by histograms, so that it need not fit in memory. */
    private static final int MAX_SELECTED = 1 << 17;

    private static final int HISTOGRAM_BITS = 12;

    private final List<AggregateCall> calls;
    private final int value;
    private final PartitionedRows rows;
    private final boolean isSorted;
    private final RowSpans group;
    private final PageCursor values;
    private final PageCursor fractions;
    private final Buffers buffers = new Buffers();
    private int next;

    /** The calls' arguments are among the range's columns, and all have the same first one. */
    Percentiles(List<AggregateCall> calls, PartitionRange range, boolean holdsPlainNumbers) {
        this.calls = calls;
        this.value = calls.get(0).arguments().get(0);
        this.isSorted = !holdsPlainNumbers;
        this.rows = range.sort(isSorted ? List.of(RowOrder.ascending(value)) : List.of());
        this.group = rows.partitions();
        this.values = rows.cursor(List.of(value));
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
        for (long[] results : found) {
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
        Candidates candidates = null;
        for (int call = 0; call < calls.size(); call++) {
            int rank = (int) CallNeeds.percentileIndex(
                    calls.get(call), ((DoubleVector) fractions.column(call)).values()[at], size);
            if (isSorted) {
                found[call][index] = (long) group.start() + rank;
                continue;
            }
            if (candidates == null || rank < candidates.below() || rank >= candidates.below() + candidates.count()) {
                candidates = narrow(rank, size);
                collect(candidates);
            }
            found[call][index] = candidates.least() == candidates.greatest()
                    ? candidates.least()
                    : Quickselect.select(
                            buffers.longs(candidates.count()), candidates.count(), rank - candidates.below());
        }
    }

    /** The words within two bounds: how many there are, and how many are less. */
    private record Candidates(long least, long greatest, int count, int below) {}

    /** Radix selection: each pass over the group keeps the one bucket of a histogram that holds the rank. */
    private Candidates narrow(int rank, int size) {
        Candidates kept = new Candidates(Long.MIN_VALUE, Long.MAX_VALUE, size, 0);
        if (size > MAX_SELECTED) {
            LongSummaryStatistics bounds = new LongSummaryStatistics();
            forEachWord(kept, bounds);
            kept = new Candidates(bounds.getMin(), bounds.getMax(), size, 0);
        }
        while (kept.count() > MAX_SELECTED && kept.least() != kept.greatest()) {
            long least = kept.least();
            long span = kept.greatest() - least;
            int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(span) - HISTOGRAM_BITS);
            int[] counts = new int[1 << HISTOGRAM_BITS];
            forEachWord(kept, word -> counts[(int) ((word - least) >>> shift)]++);
            int bucket = 0;
            int below = kept.below();
            while (below + counts[bucket] <= rank) {
                below += counts[bucket++];
            }
            long greatest = bucket == span >>> shift ? kept.greatest() : least + ((bucket + 1L) << shift) - 1;
            kept = new Candidates(least + ((long) bucket << shift), greatest, counts[bucket], below);
        }
        return kept;
    }

    private void collect(Candidates candidates) {
        if (candidates.least() != candidates.greatest()) {
            LongBuffer words = LongBuffer.wrap(buffers.longs(candidates.count()));
            forEachWord(candidates, words::put);
        }
    }

    private void forEachWord(Candidates within, LongConsumer action) {
        long least = within.least();
        long greatest = within.greatest();
        for (int row = group.start(); row < group.end(); row = values.pageEnd()) {
            int from = values.seek(row);
            int to = from + Math.min(group.end(), values.pageEnd()) - row;
            FlatVector page = values.column(0);
            for (int at = from; at < to; at++) {
                long word = OrderedWords.of(page, at);
                if (Long.compareUnsigned(word - least, greatest - least) <= 0) {
                    action.accept(word);
                }
            }
        }
    }
}
