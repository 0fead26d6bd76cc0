package org.legacyfmt.core.vector;

/** The least and the greatest of some longs. Without any, the least is above the greatest. */
public record LongRange(long min, long max) {

    public static final LongRange EMPTY = new LongRange(Long.MAX_VALUE, Long.MIN_VALUE);

    /** Leaves out NULLs. */
    public static LongRange of(LongVector vector) {
        return of(vector, 0, vector.size());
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

    /** The least range that holds both. */
    public LongRange span(LongRange other) {
        return new LongRange(Math.min(min, other.min), Math.max(max, other.max));
    }

    public boolean isEmpty() {
        return min > max;
    }

    public static LongRange of(LongVector vector, int from, int to) {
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
