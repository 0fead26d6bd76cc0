package org.legacyfmt.function;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** Remembers a function of the day. A column holds few days, so a direct-mapped cache spares most calendar arithmetic. */
public final class DayCache {
    private static final int SLOTS = 4096;

    private final LongUnaryOperator function;
    private final long[] days = new long[SLOTS];
    private final long[] answers = new long[SLOTS];

    public DayCache(LongUnaryOperator function) {
        this.function = function;
        // No day is in the slot of the one after it, so all slots start empty.
        Arrays.setAll(days, slot -> slot + 1L);
    }

    public long of(long day) {
        int slot = (int) day & (SLOTS - 1);
        if (days[slot] != day) {
            answers[slot] = function.applyAsLong(day);
            days[slot] = day;
        }
        return answers[slot];
    }
}
