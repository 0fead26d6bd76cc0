package org.legacyfmt.jdbc.type;

import static java.time.ZoneOffset.UTC;

import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Converts between a clock's reading and the milliseconds that {@code java.sql}'s date classes hold, exactly as their
 * {@code valueOf} does: by {@link TimeZone}'s rules, and in the Julian calendar before October 1582.
 */
public final class WallClock {
    private static final long DAY = TimeUnit.DAYS.toMillis(1);
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final int FIRST_GREGORIAN_YEAR = 1583;

    private final TimeZone zone;

    private WallClock(TimeZone zone) {
        this.zone = zone;
    }

    /** The clock of a calendar's zone, or else of the JVM's. */
    public static WallClock of(@Nullable Calendar calendar) {
        return new WallClock(calendar == null ? TimeZone.getDefault() : calendar.getTimeZone());
    }

    long toMillis(LocalDateTime time) {
        if (time.getYear() >= FIRST_GREGORIAN_YEAR) {
            long local = time.toInstant(UTC).toEpochMilli();
            int offset = zone.getOffset(local - DAY);
            // Away from clock changes no calendar is needed, which is several times faster.
            if (offset == zone.getOffset(local + DAY)) {
                return local - offset;
            }
        }
        Calendar calendar = new GregorianCalendar(zone, Locale.ROOT);
        calendar.clear();
        calendar.set(
                time.getYear(),
                time.getMonthValue() - 1,
                time.getDayOfMonth(),
                time.getHour(),
                time.getMinute(),
                time.getSecond());
        return calendar.getTimeInMillis() + time.get(ChronoField.MILLI_OF_SECOND);
    }

    LocalDateTime toDateTime(long millis) {
        Calendar calendar = new GregorianCalendar(zone, Locale.ROOT);
        calendar.setTimeInMillis(millis);
        int year = calendar.get(Calendar.YEAR);
        // Days are added, as the Julian calendar has leap days that ours lacks.
        return LocalDateTime.of(
                        calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                        calendar.get(Calendar.MONTH) + 1,
                        1,
                        calendar.get(Calendar.HOUR_OF_DAY),
                        calendar.get(Calendar.MINUTE),
                        calendar.get(Calendar.SECOND),
                        calendar.get(Calendar.MILLISECOND) * NANOS_PER_MILLI)
                .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1L);
    }
}
