package org.legacyfmt.function.format;

import com.google.common.base.Ascii;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.function.time.DateField;
import org.legacyfmt.function.time.Times;

/** The numbers that a {@link TimeFormat} writes and reads. */
enum TimeField {
    /** Counted from 1 in either era. */
    YEAR,
    /** With a year 0, and negative before it. */
    PROLEPTIC_YEAR,
    ISO_YEAR,
    CENTURY,
    /** 1 before Christ, else 0. */
    ERA,
    QUARTER,
    MONTH,
    DAY,
    DAY_OF_YEAR,
    ISO_DAY_OF_YEAR,
    /** From 1 for Monday. */
    ISO_WEEKDAY,
    /** From 1 for Sunday. */
    WEEKDAY,
    /** From 0 for Sunday. */
    WEEKDAY_FROM_ZERO,
    ISO_WEEK,
    /** The first starts on 1 January. */
    WEEK_OF_YEAR,
    WEEK_OF_MONTH,
    /** The first starts on the year's first Sunday. */
    SUNDAY_WEEK,
    MONDAY_WEEK,
    JULIAN_DAY,
    UNIX_SECOND,
    HOUR,
    HOUR_OF_TWELVE,
    /** 1 after noon, else 0. */
    HALF_OF_DAY,
    MINUTE,
    SECOND,
    SECOND_OF_DAY,
    NANOSECOND;

    /** Of a point in time. */
    long of(LocalDate date, long secondOfDay, long nanos) {
        return switch (this) {
            case YEAR -> date.get(ChronoField.YEAR_OF_ERA);
            case PROLEPTIC_YEAR -> date.getYear();
            case ISO_YEAR -> DateField.ISOYEAR.of(date);
            case CENTURY -> DateField.CENTURY.of(date);
            case ERA -> date.getYear() > 0 ? 0 : 1;
            case QUARTER -> DateField.QUARTER.of(date);
            case MONTH -> date.getMonthValue();
            case DAY -> date.getDayOfMonth();
            case DAY_OF_YEAR -> date.getDayOfYear();
            case ISO_DAY_OF_YEAR -> (DateField.WEEK.of(date) - 1) * 7 + DateField.ISODOW.of(date);
            case ISO_WEEKDAY -> DateField.ISODOW.of(date);
            case WEEKDAY -> DateField.DOW.of(date) + 1;
            case WEEKDAY_FROM_ZERO -> DateField.DOW.of(date);
            case ISO_WEEK -> DateField.WEEK.of(date);
            case WEEK_OF_YEAR -> (date.getDayOfYear() + 6) / 7;
            case WEEK_OF_MONTH -> (date.getDayOfMonth() + 6) / 7;
            case SUNDAY_WEEK -> (date.getDayOfYear() + 6 - DateField.DOW.of(date)) / 7;
            case MONDAY_WEEK -> (date.getDayOfYear() + 7 - DateField.ISODOW.of(date)) / 7;
            case JULIAN_DAY -> DateField.JULIAN.of(date);
            case UNIX_SECOND -> date.toEpochDay() * Ticks.SECONDS_PER_DAY + secondOfDay;
            default -> ofClock(secondOfDay, nanos);
        };
    }

    /** Of an interval. Throws {@code DateTimeException} if it needs a calendar. */
    long of(Interval interval) {
        long sign = interval.time().isNegative() ? -1 : 1;
        Duration size = interval.time().abs();
        return switch (this) {
            case YEAR, PROLEPTIC_YEAR -> interval.months() / Times.MONTHS_PER_YEAR;
            case MONTH -> interval.months() % Times.MONTHS_PER_YEAR;
            case DAY -> interval.days();
            case DAY_OF_YEAR -> (long) interval.months() * Interval.DAYS_PER_MONTH + interval.days();
            case HALF_OF_DAY -> ofClock(size.toSeconds(), 0);
            default -> sign * ofClock(size.toSeconds(), size.toNanosPart());
        };
    }

    private long ofClock(long seconds, long nanos) {
        return switch (this) {
            case HOUR -> seconds / 3600;
            case HOUR_OF_TWELVE -> (seconds / 3600 + 11) % 12 + 1;
            case HALF_OF_DAY -> seconds / 3600 % 24 / 12;
            case MINUTE -> seconds / 60 % 60;
            case SECOND -> seconds % 60;
            case SECOND_OF_DAY -> seconds;
            case NANOSECOND -> nanos;

            default ->
                throw new DateTimeException("a time or an interval has no "
                        + Ascii.toLowerCase(name()).replace('_', ' '));
        };
    }
}
