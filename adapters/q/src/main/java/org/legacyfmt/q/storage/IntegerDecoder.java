package org.legacyfmt.q.storage;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.LongVector;

/** Decodes the types that a {@link LongVector} holds: booleans, integers, dates and times. */
final class IntegerDecoder implements Decoder {
    private static final long NULL = Long.MIN_VALUE;
    private static final double MILLIS_PER_DAY = 86_400_000;
    private static final int SECONDS_PER_MINUTE = 60;
    private static final LocalDate EPOCH = LocalDate.ofEpochDay(Ticks.EPOCH_DAY);

    private final QType type;
    private long[] values = {};
    private int[] ints = {};
    private boolean[] nulls = {};

    IntegerDecoder(QType type) {
        this.type = type;
    }

    @Override
    public LongVector decode(ByteBuffer elements, int count) {
        if (values.length < count) {
            values = new long[count];
        }
        boolean[] found = findNulls(widen(elements, count), count);
        switch (type) {
            case DATE -> rebaseDates(count);
            case MONTH -> monthsToDates(count);
            case MINUTE -> minutesToSeconds(count);
            default -> {}
        }
        return new LongVector(values, found, count);
    }

    /** Fills the values and returns the one that stands for null. */
    private long widen(ByteBuffer elements, int count) {
        long[] target = values;
        switch (type) {
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) {
                    target[i] = Math.min(elements.get(i) & 0xff, 1);
                }
            }
            case BYTE -> {
                for (int i = 0; i < count; i++) {
                    target[i] = elements.get(i) & 0xff;
                }
            }
            case SHORT -> {
                for (int i = 0; i < count; i++) {
                    target[i] = elements.getShort(i * Short.BYTES);
                }
                return Short.MIN_VALUE;
            }
            case DATETIME -> {
                for (int i = 0; i < count; i++) {
                    target[i] = toMillis(elements.getDouble(i * Double.BYTES));
                }
            }
            case LONG, TIMESTAMP, TIMESPAN -> elements.asLongBuffer().get(target, 0, count);
            default -> {
                widenInts(elements, count);
                return Integer.MIN_VALUE;
            }
        }
        return NULL;
    }

    private void widenInts(ByteBuffer elements, int count) {
        if (ints.length < count) {
            ints = new int[count];
        }
        int[] source = ints;
        long[] target = values;
        elements.asIntBuffer().get(source, 0, count);
        for (int i = 0; i < count; i++) {
            target[i] = source[i];
        }
    }

    /** Rounds, because the double can fall just short of its millisecond. */
    private static long toMillis(double days) {
        return Double.isNaN(days) ? NULL : Math.max(Math.round(days * MILLIS_PER_DAY), -Long.MAX_VALUE);
    }

    private boolean @Nullable [] findNulls(long nullValue, int count) {
        long[] source = values;
        for (int i = 0; i < count; i++) {
            if (source[i] == nullValue) {
                return markNulls(nullValue, count);
            }
        }
        return null;
    }

    private boolean[] markNulls(long nullValue, int count) {
        if (nulls.length < count) {
            nulls = new boolean[count];
        }
        for (int i = 0; i < count; i++) {
            nulls[i] = values[i] == nullValue;
        }
        return nulls;
    }

    private void rebaseDates(int count) {
        for (int i = 0; i < count; i++) {
            // Positive infinity is the largest int, and must stay the last date.
            values[i] = Math.min(values[i] + Ticks.EPOCH_DAY, Integer.MAX_VALUE);
        }
    }

    private void monthsToDates(int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Ints.saturatedCast(EPOCH.plusMonths(values[i]).toEpochDay());
        }
    }

    private void minutesToSeconds(int count) {
        for (int i = 0; i < count; i++) {
            values[i] *= SECONDS_PER_MINUTE;
        }
    }
}
