package org.legacyfmt.function.time;

import com.google.common.base.Ascii;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.Optional;
import org.legacyfmt.expression.TimeUnit;

/** The fields of EXTRACT that depend on the day alone. The year before 1 is 0. */
public enum DateField {
    MILLENNIUM,
    CENTURY,
    DECADE,
    YEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    DOW,
    ISODOW,
    DOY,
    ISOYEAR,
    YEARWEEK,
    JULIAN;

    private static final int DAYS_PER_WEEK = 7;

    static Optional<DateField> find(String name) {
        String spelled = switch (Ascii.toLowerCase(name)) {
            case "dayofweek", "weekday" -> "dow";
            case "dayofyear" -> "doy";
            case "dayofmonth" -> "day";
            case "weekofyear" -> "week";
            default -> TimeUnit.find(name).map(TimeUnit::name).orElse(name);
        };
        return Arrays.stream(values())
                .filter(field -> Ascii.equalsIgnoreCase(field.name(), spelled))
                .findFirst();
    }

    public long of(LocalDate date) {
        return switch (this) {
            case MILLENNIUM -> ordinalPeriod(date.getYear(), 1000);
            case CENTURY -> ordinalPeriod(date.getYear(), 100);
            case DECADE -> Math.floorDiv(date.getYear(), 10);
            case YEAR -> date.getYear();
            case QUARTER -> (date.getMonthValue() + 2) / 3;
            case MONTH -> date.getMonthValue();
            case WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case DAY -> date.getDayOfMonth();
            case DOW -> date.getDayOfWeek().getValue() % DAYS_PER_WEEK;
            case ISODOW -> date.getDayOfWeek().getValue();
            case DOY -> date.getDayOfYear();
            case ISOYEAR -> date.get(IsoFields.WEEK_BASED_YEAR);
            case YEARWEEK -> ISOYEAR.of(date) * 100 + (ISOYEAR.of(date) > 0 ? WEEK.of(date) : -WEEK.of(date));
            case JULIAN -> date.getLong(JulianFields.JULIAN_DAY);
        };
    }

    /** The first century starts with the year 1, and the one before it is -1. */
    private static long ordinalPeriod(int year, int length) {
        return year > 0 ? (year - 1) / length + 1 : year / length - 1;
    }
}
