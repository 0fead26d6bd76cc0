package org.legacyfmt.exec.join;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongRange;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.exec.store.ParallelRange;

/**
 * Turns one bound of a join into a comparison of longs: a pair satisfies it exactly when the build row's code is at most
 * the probe row's. Numbers are their own codes; text, and numbers that leave no room, are ranked among the build values.
 */
final class OrderCodes {
    /** The code of a build row that is NULL, above that of every probe row. */
    static final long NEVER = Long.MAX_VALUE;

    /** Build codes lie strictly within this on both sides, so probe values beyond it can be clamped to it. */
    private static final long LIMIT = Long.MAX_VALUE - 4;

    private final FlatVector build;
    private final long flip;
    private final int strictness;

    /** The build rows by value, NULLs aside, if codes are ranks. */
    private final int @Nullable [] sorted;

    OrderCodes(JoinShape.Bound bound, FlatVector build, Scope scope) {
        this.build = build;
        this.flip = bound.buildIsBelow() ? 0 : -1;
        this.strictness = bound.source().isInclusive() ? 0 : 1;
        if (build instanceof DoubleVector
                || (build instanceof LongVector longs && leavesRoom(ParallelRange.of(longs, scope)))) {
            sorted = null;
        } else {
            sorted = IntStream.range(0, build.size())
                    .filter(row -> !build.isNull(row))
                    .toArray();
            new RowSorter(RowOrder.ascending(List.of(0)), scope)
                    .sort(new FlatVector[] {build}, sorted, 0, sorted.length, sorted.length);
        }
    }

    long ofBuild(int row) {
        return build.isNull(row) ? NEVER : code(build, row) ^ flip;
    }

    void ofProbe(FlatVector values, int count, long[] codes) {
        if (sorted == null && values instanceof LongVector vector && !vector.mayHaveNulls()) {
            long[] longs = vector.values();
            for (int row = 0; row < count; row++) {
                codes[row] = (clamp(longs[row]) ^ flip) - strictness;
            }
            return;
        }
        for (int row = 0; row < count; row++) {
            codes[row] = values.isNull(row) ? Long.MIN_VALUE : (code(values, row) ^ flip) - strictness;
        }
    }

    private static boolean leavesRoom(LongRange range) {
        return range.min() > -LIMIT && range.max() < LIMIT;
    }

    private long code(FlatVector values, int row) {
        if (sorted != null) {
            return rank(sorted, values, row);
        }
        if (values instanceof LongVector longs) {
            return clamp(longs.values()[row]);
        }
        if (values instanceof DoubleVector doubles) {
            return VectorOrder.word(doubles.values()[row]);
        }
        return Values.units(values, row)
                .min(BigInteger.valueOf(LIMIT))
                .max(BigInteger.valueOf(-LIMIT))
                .longValue();
    }

    /** Twice the number of lesser build values, and one more if some build value is equal. */
    private long rank(int[] rows, FlatVector values, int row) {
        int low = 0;
        for (int high = rows.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (VectorOrder.compare(build, rows[middle], values, row) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 2L * low + (low < rows.length && VectorOrder.compare(build, rows[low], values, row) == 0 ? 1 : 0);
    }

    private static long clamp(long value) {
        return Math.max(-LIMIT, Math.min(LIMIT, value));
    }
}
