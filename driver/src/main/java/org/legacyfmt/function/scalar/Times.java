package org.legacyfmt.function.scalar;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.TextValues;
import org.legacyfmt.expression.TimeUnit;

/** What the date and time functions share. */
final class Times {
    static final LocalDateTime UNIX_EPOCH = LocalDate.EPOCH.atStartOfDay();
    static final int MONTHS_PER_YEAR = 12;

    private static final int DAY_SLOTS = 4096;

    private Times() {}

    static TimeUnit unit(Invocation call) {
        String name = (String) call.requireConstant(0, "the unit");
        return TimeUnit.find(name)
                .orElseThrow(() -> call.invalid(TextValues.quote(name) + " is not a unit of time; those are "
                        + Arrays.toString(TimeUnit.values()).toLowerCase(Locale.ROOT)));
    }

    static Object one(TimeUnit unit) {
        return unit.months() > 0 ? new Interval(unit.months(), 0, Duration.ZERO) : unit.length();
    }

    static LocalDateTime point(Object value) {
        return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
    }

    /** The seconds of a length of time, or of a point since 2000. */
    static BigDecimal seconds(Object value) {
        return Ticks.seconds(value instanceof Duration length ? length : Ticks.sinceEpoch(point(value)));
    }

    static Duration duration(BigDecimal seconds) {
        return Ticks.toDuration(
                seconds.setScale(DataType.NANO_SCALE, RoundingMode.HALF_UP).unscaledValue(), DataType.NANO_SCALE);
    }

    static long monthNumber(LocalDate date) {
        return (long) date.getYear() * MONTHS_PER_YEAR + date.getMonthValue() - 1;
    }

    static LocalDate startOfMonth(long monthNumber) {
        return LocalDate.of(0, 1, 1).plusMonths(monthNumber);
    }

    /** A length in the units of a type, or 0 if it is no whole number of them or too many for a long. */
    static long inUnits(Duration length, DataType type) {
        BigDecimal[] parts = Ticks.seconds(length)
                .divideAndRemainder(
                        type.kind() == Kind.DATE
                                ? BigDecimal.valueOf(Ticks.SECONDS_PER_DAY)
                                : BigDecimal.ONE.movePointLeft(type.scale()));
        return parts[1].signum() == 0 && parts[0].toBigInteger().bitLength() < Long.SIZE ? parts[0].longValue() : 0;
    }

    /**
     * A loop for a function of the day of a date or a timestamp. A column holds few days, so the
     * calendar is asked once for each. The function gives up by throwing {@code ArithmeticException}.
     */
    static Supplier<Calls.LongLoop> byDay(DataType type, ToLongFunction<LocalDate> function) {
        boolean isDate = type.kind() == Kind.DATE;
        long perDay = isDate ? 1 : Ticks.perDay(type.scale());
        LongUnaryOperator ofDay = day -> {
            int epochDay = Math.toIntExact(isDate ? day : day + Ticks.EPOCH_DAY);
            return function.applyAsLong(LocalDate.ofEpochDay(epochDay));
        };
        return () -> new DayLoop(new Divisor(perDay), ofDay);
    }

    private static final class DayLoop implements Calls.LongLoop {

        private final Divisor perDay;
        private final LongUnaryOperator function;
        private long[] days = {};
        private long[] answers = {};

        DayLoop(Divisor perDay, LongUnaryOperator function) {

            this.perDay = perDay;
            this.function = function;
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
}
