package org.legacyfmt.core.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Booleans, integers, decimals, dates and times. */
public final class LongVector extends FlatVector {
    private final long[] values;

    public LongVector(long[] values, boolean @Nullable [] nulls, int size) {
        super(nulls, size);
        this.values = values;
    }

    public long[] values() {
        return values;
    }

    @Override
    public LongVector take(int[] rows, int count) {
        long[] taken = new long[count];
        for (int i = 0; i < count && values.length > 0; i++) {
            taken[i] = values[Math.max(0, rows[i])];
        }
        return new LongVector(taken, takeNulls(rows, count), count);
    }

    @Override
    public LongVector copy() {
        return new LongVector(Arrays.copyOf(values, size()), copyNulls(), size());
    }

    @Override
    public long retainedBytes() {
        return (long) values.length * Long.BYTES + nullBytes();
    }
}
