package org.legacyfmt.function.time;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.function.Divisor;

/**
 * Computes a function of the day of a date or a timestamp. A column holds few days, so a direct-mapped cache spares
 * most calendar arithmetic.
 */
final class DayLoop implements Calls.LongLoop {
    private static final int DAY_SLOTS = 4096;

    private final Divisor perDay;
    private final LongUnaryOperator function;
    private long[] days = {};
    private long[] answers = {};

    private DayLoop(Divisor perDay, LongUnaryOperator function) {

        this.perDay = perDay;
        this.function = function;
    }

    /** The function gives up by throwing {@code ArithmeticException}. */
    static Supplier<Calls.LongLoop> of(DataType type, ToLongFunction<LocalDate> function) {
        boolean isDate = type.kind() == Kind.DATE;
        long perDay = isDate ? 1 : Ticks.perDay(type.scale());
        LongUnaryOperator ofDay = day -> {
            int epochDay = Math.toIntExact(isDate ? day : day + Ticks.EPOCH_DAY);
            return function.applyAsLong(LocalDate.ofEpochDay(epochDay));
        };
        return () -> new DayLoop(new Divisor(perDay), ofDay);
    }

    @Override
    public boolean apply(long[][] arguments, long[] result, int size) {
        if (days.length == 0) {
            days = new long[DAY_SLOTS];
            answers = new long[DAY_SLOTS];
            // No day is in the slot of the one after it, so all slots start empty.
            Arrays.setAll(days, slot -> slot + 1L);
        }
        long[] values = arguments[0];
        try {
            for (int row = 0; row < size; row++) {
                long day = perDay.floorDivide(values[row]);
                int slot = (int) day & (DAY_SLOTS - 1);
                if (days[slot] != day) {
                    answers[slot] = function.applyAsLong(day);
                    days[slot] = day;
                }
                result[row] = answers[slot];
            }
            return true;
        } catch (ArithmeticException e) {
            return false;
        }
    }
}
