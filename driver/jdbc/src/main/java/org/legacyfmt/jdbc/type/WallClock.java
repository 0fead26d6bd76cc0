package org.legacyfmt.jdbc.type;

import static java.time.ZoneOffset.UTC;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Converts between a clock's reading and the milliseconds that {@code java.sql}'s date classes hold, exactly as their
 * {@code valueOf} does: by {@link TimeZone}'s rules, and in the Julian calendar before October 1582. Where those
 * classes would then show another reading, it makes a subclass that keeps the right one.
 */
@SuppressWarnings({"JavaLocalDateTimeGetNano", "JavaLocalTimeGetNano"}) // The fraction is what is meant.
public final class WallClock {
    private static final long DAY = TimeUnit.DAYS.toMillis(1);
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final int FIRST_GREGORIAN_YEAR = 1583;

    /** Milliseconds in a long reach a little further than this. A reading beyond it gets a moment in this year. */
    private static final int MAX_MILLIS_YEAR = 290_000_000;

    private static final int LAST_ORDINARY_YEAR = 9999;

    private final TimeZone zone;

    /** The JVM's clock, by which {@code java.sql}'s classes print and convert themselves; null if this is it. */
    private final @Nullable WallClock jvmClock;

    private WallClock(TimeZone zone, @Nullable WallClock jvmClock) {
        this.zone = zone;
        this.jvmClock = jvmClock;
    }

    /** The clock of a calendar's zone, or else of the JVM's. */
    public static WallClock of(@Nullable Calendar calendar) {
        WallClock jvmClock = new WallClock(TimeZone.getDefault(), null);
        return calendar == null || calendar.getTimeZone().equals(jvmClock.zone)
                ? jvmClock
                : new WallClock(calendar.getTimeZone(), jvmClock);
    }

    /** Outside these years, {@code java.sql}'s own classes drop the sign or the first digits. */
    static boolean isOrdinaryYear(int year) {
        return year >= 1 && year <= LAST_ORDINARY_YEAR;
    }

    /** The timestamp for a moment, given by its reading in UTC. */
    static Timestamp moment(LocalDateTime utc) {
        long millis = Math.abs(utc.getYear()) > MAX_MILLIS_YEAR
                ? of(null).toMillis(utc)
                : utc.toInstant(UTC).toEpochMilli();
        return isOrdinaryYear(utc.getYear())
                ? plainTimestamp(millis, utc.getNano())
                : new ExactTimestamp(of(null).toDateTime(millis).withNano(utc.getNano()), millis);
    }

    Timestamp timestamp(LocalDateTime reading) {
        long millis = toMillis(reading);
        return isShownAsItIs(reading, millis)
                ? plainTimestamp(millis, reading.getNano())
                : new ExactTimestamp(shown(reading, millis), millis);
    }

    Date date(LocalDate reading) {
        LocalDateTime midnight = reading.atStartOfDay();
        long millis = toMillis(midnight);
        boolean plain = isShownAsItIs(midnight, millis)
                || (isOrdinaryYear(reading.getYear())
                        && toDateTime(millis).toLocalDate().equals(reading));
        return plain ? new Date(millis) : new ExactDate(shown(midnight, millis).toLocalDate(), millis);
    }

    Time time(LocalTime reading) {
        LocalDateTime onEpochDay = LocalDate.EPOCH.atTime(reading);
        long millis = toMillis(onEpochDay);
        return reading.getNano() == 0 && isShownAsItIs(onEpochDay, millis)
                ? new Time(millis)
                : new ExactTime(shown(onEpochDay, millis).toLocalTime(), millis);
    }

    /** What this clock shows at a date, with the digits and the readings that only the exact classes keep. */
    @SuppressWarnings("JavaUtilDate") // JDBC's setters take these classes.
    LocalDateTime read(java.util.Date date) {
        if (jvmClock == null && date instanceof ExactTimestamp exact) {
            return exact.toLocalDateTime();
        }
        if (jvmClock == null && date instanceof ExactDate exact) {
            return exact.toLocalDate().atStartOfDay();
        }
        LocalDateTime reading = toDateTime(date.getTime());
        if (date instanceof ExactTime exact && exact.toLocalTime().getNano() != 0) {
            return reading.withNano(exact.toLocalTime().getNano());
        }
        return date instanceof Timestamp timestamp ? reading.withNano(timestamp.getNanos()) : reading;
    }

    long toMillis(LocalDateTime time) {
        if (Math.abs(time.getYear()) > MAX_MILLIS_YEAR) {
            return toMillis(time.withYear(Integer.signum(time.getYear()) * MAX_MILLIS_YEAR));
        }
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

    /** Whether the plain classes, which look up the offset of the whole second, show the moment as the reading. */
    private boolean isShownAsItIs(LocalDateTime reading, long millis) {
        if (!isOrdinaryYear(reading.getYear())) {
            return false;
        }
        return reading.getYear() >= FIRST_GREGORIAN_YEAR
                ? millis + zone.getOffset(millis - reading.get(ChronoField.MILLI_OF_SECOND))
                        == reading.toInstant(UTC).toEpochMilli()
                : toDateTime(millis).withNano(reading.getNano()).equals(reading);
    }

    /** A value that was placed in a calendar's zone shows as that moment does on the JVM's clock. */
    private LocalDateTime shown(LocalDateTime reading, long millis) {
        return jvmClock == null ? reading : jvmClock.toDateTime(millis).withNano(reading.getNano());
    }

    private static Timestamp plainTimestamp(long millis, int nanos) {
        Timestamp timestamp = new Timestamp(millis);
        timestamp.setNanos(nanos);
        return timestamp;
    }
}
