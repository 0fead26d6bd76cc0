package org.legacyfmt.exec.store;

import org.legacyfmt.core.vector.LongVector;

/** The least and the greatest of some longs. Without any, the least is above the greatest. */
public record LongRange(long min, long max) {
    /** Leaves out NULLs. */
    public static LongRange of(LongVector vector) {
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            return of(values, 0, vector.size());
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0, size = vector.size(); row < size; row++) {
            if (!nulls[row]) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        return new LongRange(min, max);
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
}
