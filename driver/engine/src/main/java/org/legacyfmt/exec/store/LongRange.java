package org.legacyfmt.exec.store;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;

/** The least and the greatest of some longs. Without any, the least is above the greatest. */
public record LongRange(long min, long max) {
    private static final int ROWS_PER_TASK = 1 << 18;

    /** Leaves out NULLs. */
    public static LongRange of(LongVector vector) {
        return of(vector, 0, vector.size());
    }

    /** The same, on all threads. */
    public static LongRange of(LongVector vector, Scope scope) {
        Queue<LongRange> parts = new ConcurrentLinkedQueue<>();
        Pipeline.forStretches(scope, vector.size(), ROWS_PER_TASK, (from, to) -> parts.add(of(vector, from, to)));
        return parts.stream()
                .reduce((a, b) -> new LongRange(Math.min(a.min, b.min), Math.max(a.max, b.max)))
                .orElseThrow();
    }

    public static LongRange of(long[] values, int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        return new LongRange(min, max);
    }

    public boolean isEmpty() {
        return min > max;
    }

    private static LongRange of(LongVector vector, int from, int to) {
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            return of(values, from, to);
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = from; row < to; row++) {
            min = Math.min(min, nulls[row] ? Long.MAX_VALUE : values[row]);
            max = Math.max(max, nulls[row] ? Long.MIN_VALUE : values[row]);
        }
        return new LongRange(min, max);
    }
}
