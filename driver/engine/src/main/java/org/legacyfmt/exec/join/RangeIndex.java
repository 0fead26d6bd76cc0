package org.legacyfmt.exec.join;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.sort.RadixSort;
import org.legacyfmt.expression.Evaluator;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Gatherer;

/**
 * The index of range, band and ASOF joins. Each key's rows are sorted by their {@link OrderCodes} for the first bound,
 * so that those that satisfy it are a prefix of the list. A running minimum of the codes for a second bound tells where
 * in that prefix its matches start. In a band they are then all the rows in between; where intervals nest, block minima
 * skip the others.
 */
final class RangeIndex {
    /** The values, their codes, and the spare arrays of the sort or the running minima. */
    static final int BYTES_PER_BOUND = 24;

    /** Shorter lists than this are as quickly searched in full. */
    private static final int MIN_ROWS_PER_KEY = 8;

    private static final int ROWS_PER_TASK = 1 << 16;
    private static final int BLOCK_BITS = 6;

    private final List<JoinShape.Bound> bounds;
    private final List<OrderCodes> codes;
    private final int[] starts;
    private final int[] rows;
    private final long[] first;
    private final long[] second;
    private final long[] runningMinima;

    /** The minima of {@link #second} by blocks, and by blocks of blocks. */
    private final long[][] blockMinima = new long[2][];

    private volatile boolean isContiguous = true;
    private volatile boolean isInRowOrder = true;

    private RangeIndex(
            JoinTable table,
            List<JoinShape.Bound> bounds,
            List<OrderCodes> codes,
            @Nullable LongVector positions,
            Scope scope) {
        this.bounds = bounds;
        this.codes = codes;
        this.starts = table.starts();
        this.rows = table.rowsByKey();
        this.first = new long[rows.length];
        this.second = new long[codes.size() > 1 ? rows.length : 0];
        this.runningMinima = new long[second.length];
        Pipeline.forEach(scope, rows.length / ROWS_PER_TASK + 1, task -> {
            RadixSort sort = new RadixSort(scope);
            for (int id = firstListFrom((long) task * ROWS_PER_TASK), end = firstListFrom((task + 1L) * ROWS_PER_TASK);
                    id < end;
                    id++) {
                sortList(starts[id], starts[id + 1], positions, sort);
            }
        });
        blockMinima[0] = minimaByBlock(isContiguous ? new long[0] : second);
        blockMinima[1] = minimaByBlock(blockMinima[0]);
    }

    /** The index for a join with bounds, if it is worth making. */
    static @Nullable RangeIndex ifUseful(JoinShape shape, JoinTable table, Scope scope) {
        return scope.optimised() && table.size() >= (long) MIN_ROWS_PER_KEY * table.keyCount() && !table.isUnique()
                ? of(shape, shape.indexedBounds(), table, scope)
                : null;
    }

    /** Sorts the table's lists, by those of the bounds that can be computed for all its rows; null if there is none. */
    static @Nullable RangeIndex of(JoinShape shape, List<JoinShape.Bound> wanted, JoinTable table, Scope scope) {
        List<JoinShape.Bound> bounds = new ArrayList<>();
        List<OrderCodes> codes = new ArrayList<>();
        for (JoinShape.Bound bound : wanted) {
            table.evaluate(bound.build(), scope).ifPresent(values -> {
                bounds.add(bound);
                codes.add(new OrderCodes(bound, values, scope));
            });
        }
        int width = shape.build().width();
        LongVector positions = table.columns().length > width ? (LongVector) table.columns()[width] : null;
        return bounds.isEmpty() ? null : new RangeIndex(table, bounds, codes, positions, scope);
    }

    List<JoinShape.Bound> bounds() {
        return bounds;
    }

    /** Whether the rows between the two ends of a search all satisfy the second bound. */
    boolean isContiguous() {
        return isContiguous;
    }

    boolean isInRowOrder() {
        return isInRowOrder;
    }

    Search newSearch() {
        return new Search();
    }

    private int firstListFrom(long place) {
        int low = 0;
        for (int high = starts.length - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (starts[middle] < place) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Rows that tie stay in input order, or its reverse if the codes descend: an ASOF join wants the last of a prefix. */
    private void sortList(int from, int to, @Nullable LongVector positions, RadixSort sort) {
        if (positions != null) {
            for (int i = from; i < to; i++) {
                first[i] = positions.values()[rows[i]];
            }
            sort.sort(first, rows, from, to, to);
        }
        if (!bounds.get(0).buildIsBelow()) {
            Ints.reverse(rows, from, to);
        }
        OrderCodes order = codes.get(0);
        for (int i = from; i < to; i++) {
            first[i] = order.ofBuild(rows[i]);
        }
        sort.sort(first, rows, from, to, to);
        for (int i = from + 1; i < to && isInRowOrder; i++) {
            if (rows[i - 1] > rows[i]) {
                isInRowOrder = false;
            }
        }
        long minimum = OrderCodes.NEVER;
        for (int i = from; i < to && codes.size() > 1; i++) {
            second[i] = codes.get(1).ofBuild(rows[i]);
            if (second[i] > minimum && first[i] != OrderCodes.NEVER && isContiguous) {
                isContiguous = false;
            }
            minimum = Math.min(minimum, second[i]);
            runningMinima[i] = minimum;
        }
    }

    private static long[] minimaByBlock(long[] values) {
        long[] minima = new long[(values.length >> BLOCK_BITS) + 1];
        Arrays.fill(minima, Long.MAX_VALUE);
        for (int i = 0; i < values.length; i++) {
            minima[i >> BLOCK_BITS] = Math.min(minima[i >> BLOCK_BITS], values[i]);
        }
        return minima;
    }

    /**
     * The first place from {@code low} up to {@code high} whose code is above the limit, where codes ascend once flipped.
     * It gallops outward from a guess, since probe rows often come in order.
     */
    private static int firstAbove(long[] codes, long flip, long limit, int low, int high, int guess) {
        int from = low;
        int to = high;
        if (guess >= low && guess <= high) {
            from = guess;
            to = guess;
            for (long step = 1; to < high && (codes[to] ^ flip) <= limit; step *= 4) {
                from = to + 1;
                to = (int) Math.min(high, to + step);
            }
            for (long step = 1; from > low && (codes[from - 1] ^ flip) > limit; step *= 4) {
                to = from - 1;
                from = (int) Math.max(low, from - step);
            }
        }
        while (from < to) {
            int middle = (from + to) >>> 1;
            if ((codes[middle] ^ flip) <= limit) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return from;
    }

    /** One thread's way into the index. Places are indexes into the table's lists. */
    final class Search {
        private final List<Evaluator> evaluators =
                bounds.stream().map(bound -> Evaluators.of(bound.probe())).toList();
        private final Gatherer gatherer = new Gatherer();
        private final long[][] limits = new long[2][Batch.MAX_ROWS];

        /** Where the last search in each of some lists ended. */
        private final int[] guesses = new int[Integer.highestOneBit(Math.min(starts.length, ROWS_PER_TASK)) * 2];

        private int lastStart;

        /** Starts on a batch. Says whether all bounds apply: one that fails for some row is ignored for the whole batch. */
        boolean start(Batch probe) {
            boolean allApply = true;
            for (int i = 0; i < bounds.size(); i++) {
                FlatVector values = valuesOf(i, probe);
                if (values == null) {
                    Arrays.fill(limits[i], OrderCodes.NEVER);
                    allApply = false;
                } else {
                    codes.get(i).ofProbe(values, probe.size(), limits[i]);
                }
            }
            return allApply;
        }

        /** The place after the last row of a key that satisfies the first bound. */
        int end(int id, int row) {
            int slot = id & (guesses.length - 1);
            guesses[slot] = firstAbove(first, 0, limits[0][row], starts[id], starts[id + 1], guesses[slot]);
            return guesses[slot];
        }

        /** The first place before the end that satisfies the second bound. */
        int start(int id, int row, int end) {
            if (bounds.size() == 1 || limits[1][row] == OrderCodes.NEVER) {
                return starts[id];
            }
            // The minima descend, and the first at or below the limit is wanted.
            lastStart = firstAbove(
                    runningMinima,
                    -1,
                    ~(limits[1][row] + 1),
                    starts[id],
                    end,
                    lastStart >= starts[id] && lastStart <= end ? lastStart : end);
            return lastStart;
        }

        /** The first place from the given one on that satisfies the second bound, or one at or past the end. */
        int next(int row, int place, int end) {
            int at = place;
            for (long limit = limits[1][row]; !isContiguous && at < end && second[at] > limit; ) {
                int bits = blockMinima[1][at >> (2 * BLOCK_BITS)] > limit
                        ? 2 * BLOCK_BITS
                        : blockMinima[0][at >> BLOCK_BITS] > limit ? BLOCK_BITS : 0;
                at = ((at >> bits) + 1) << bits;
            }
            return at;
        }

        private @Nullable FlatVector valuesOf(int bound, Batch probe) {
            // The columns are read first, as a failure there is not the bound's.
            bounds.get(bound).probe().columns().stream().forEach(probe::column);
            try {
                return gatherer.flatten(evaluators.get(bound).evaluate(probe));
            } catch (QueryException e) {
                return null;
            }
        }
    }
}
