package org.legacyfmt.core.vector;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arrays, rows and intervals, and the {@code BigInteger} units of decimals and times that outgrow a long. */
public final class ObjectVector extends FlatVector {
    private static final int BYTES_PER_OBJECT = 64;

    private final @Nullable Object[] values;

    /** Wraps immutable values. A null element is a NULL row. */
    public ObjectVector(@Nullable Object[] values, int size) {
        super(findNulls(values, size), size);
        this.values = values;
    }

    /** The value of a row that is not NULL. */
    public Object get(int row) {
        return requireNonNull(values[row]);
    }

    @Override
    public ObjectVector take(int[] rows, int count) {
        @Nullable Object[] taken = new Object[count];
        for (int i = 0; i < count; i++) {
            taken[i] = rows[i] < 0 ? null : values[rows[i]];
        }
        return new ObjectVector(taken, count);
    }

    @Override
    public ObjectVector copy() {
        return new ObjectVector(Arrays.copyOf(values, size()), size());
    }

    @Override
    public long retainedBytes() {
        long bytes = 0;
        for (int row = 0; row < size(); row++) {
            bytes += estimateBytes(values[row]);
        }
        return bytes;
    }

    /** Roughly what a boxed value takes on the heap. */
    public static long estimateBytes(@Nullable Object value) {
        long bytes = BYTES_PER_OBJECT;
        // Classes come first, as a failing test for an interface is slow.
        if (value instanceof String text) {
            bytes += 2L * text.length();
        } else if (value instanceof byte[] binary) {
            bytes += binary.length;
        } else if (!(value instanceof Number) && value instanceof List<?> items) {
            for (Object item : items) {
                bytes += estimateBytes(item);
            }
        }
        return bytes;
    }

    private static boolean @Nullable [] findNulls(@Nullable Object[] values, int size) {
        boolean[] nulls = new boolean[size];
        boolean any = false;
        for (int row = 0; row < size; row++) {
            nulls[row] = values[row] == null;
            any |= nulls[row];
        }
        return any ? nulls : null;
    }
}
