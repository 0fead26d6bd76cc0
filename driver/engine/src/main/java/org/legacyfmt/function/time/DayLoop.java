package org.legacyfmt.function.time;

import java.time.LocalDate;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.function.DayCache;
import org.legacyfmt.function.Divisor;

/** Computes a function of the day of a date or a timestamp. */
final class DayLoop implements Calls.LongLoop {

    private final Divisor perDay;
    private final LongUnaryOperator function;
    private @Nullable DayCache answers;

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
        DayCache known = answers == null ? new DayCache(function) : answers;
        answers = known;
        long[] values = arguments[0];
        try {
            for (int row = 0; row < size; row++) {
                result[row] = known.of(perDay.floorDivide(values[row]));
            }
            return true;
        } catch (ArithmeticException e) {
            return false;
        }
    }
}
