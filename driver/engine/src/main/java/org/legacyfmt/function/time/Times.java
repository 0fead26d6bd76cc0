package org.legacyfmt.function.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Locale;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.TimeUnit;
import org.legacyfmt.function.registry.Invocation;

/** What the date and time functions share. */
public final class Times {
    static final LocalDateTime UNIX_EPOCH = LocalDate.EPOCH.atStartOfDay();
    public static final int MONTHS_PER_YEAR = 12;

    private Times() {}

    static TimeUnit unit(Invocation call) {
        String name = (String) call.requireConstant(0, "the unit");
        return TimeUnit.find(name)
                .orElseThrow(() -> call.invalid(Excerpt.of(name) + " is not a unit of time; those are "
                        + Arrays.toString(TimeUnit.values()).toLowerCase(Locale.ROOT)));
    }

    static Constant one(TimeUnit unit) {
        long days = unit.length().toDays();
        return Constant.ofInterval(
                new Interval(unit.months(), (int) days, unit.length().minusDays(days)));
    }

    /** The seconds of a length of time, or of a point since 2000. */
    static BigDecimal seconds(Object value) {
        return Ticks.seconds(value instanceof Duration length ? length : Ticks.sinceEpoch(Ticks.point(value)));
    }

    static Duration duration(BigDecimal seconds) {
        return Ticks.ofSeconds(seconds, RoundingMode.HALF_UP);
    }

    static long monthNumber(LocalDate date) {
        return (long) date.getYear() * MONTHS_PER_YEAR + date.getMonthValue() - 1;
    }

    static LocalDate startOfMonth(long monthNumber) {
        return LocalDate.of(0, 1, 1).plusMonths(monthNumber);
    }

    /** A length in the units of a type, or 0 if it is no whole number of them or too many for a long. */
    static long inUnits(Duration length, DataType type) {
        BigDecimal[] parts = Ticks.seconds(length).divideAndRemainder(Ticks.unit(type));
        return parts[1].signum() == 0 && parts[0].toBigInteger().bitLength() < Long.SIZE ? parts[0].longValue() : 0;
    }
}
