package org.legacyfmt.core.vector;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arrays, rows and intervals, and the {@code BigInteger} units of decimals and times that outgrow a long. */
public final class ObjectVector extends FlatVector {
    private static final int BYTES_PER_OBJECT = 64;

    private final @Nullable Object[] values;
    private final @Nullable Halves halves;

    /** Units of 128 bits in two's complement. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Halves(long[] high, long[] low) {
        BigInteger box(int row) {
            return high[row] == low[row] >> (Long.SIZE - 1)
                    ? BigInteger.valueOf(low[row])
                    : new BigInteger(ByteBuffer.allocate(2 * Long.BYTES)
                            .putLong(high[row])
                            .putLong(low[row])
                            .array());
        }
    }

    /** Wraps immutable values. A null element is a NULL row. */
    public ObjectVector(@Nullable Object[] values, int size) {
        super(findNulls(values, size), size);
        this.values = values;
        this.halves = null;
    }

    /** Wraps units that are boxed only when they are first asked for, which a sum never does. */
    public ObjectVector(Halves halves, boolean @Nullable [] nulls, int size) {
        super(nulls, size);
        this.values = new Object[size];
        this.halves = halves;
    }

    /** Its units, if it was made from their halves. */
    public @Nullable Halves halves() {
        return halves;
    }

    /** The value of a row that is not NULL. */
    public Object get(int row) {
        Object value = values[row];
        if (value == null) {
            // Threads that race here store equal immutable values.
            value = requireNonNull(halves).box(row);
            values[row] = value;
        }
        return value;
    }

    @Override
    public ObjectVector take(int[] rows, int count) {
        if (halves != null) {
            long[] high = new long[count];
            long[] low = new long[count];
            for (int i = 0; i < count; i++) {
                high[i] = rows[i] < 0 ? 0 : halves.high[rows[i]];
                low[i] = rows[i] < 0 ? 0 : halves.low[rows[i]];
            }
            return new ObjectVector(new Halves(high, low), takeNulls(rows, count), count);
        }
        @Nullable Object[] taken = new Object[count];
        for (int i = 0; i < count; i++) {
            taken[i] = rows[i] < 0 ? null : values[rows[i]];
        }
        return new ObjectVector(taken, count);
    }

    @Override
    public ObjectVector copy() {
        if (halves != null) {
            Halves copied = new Halves(Arrays.copyOf(halves.high, size()), Arrays.copyOf(halves.low, size()));
            return new ObjectVector(copied, copyNulls(), size());
        }
        return new ObjectVector(Arrays.copyOf(values, size()), size());
    }

    @Override
    public long retainedBytes() {
        long bytes = halves == null ? 0 : 2L * Long.BYTES * size();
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
