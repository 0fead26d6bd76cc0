package org.legacyfmt.spark;

import static java.time.ZoneOffset.UTC;

import com.google.common.collect.Comparators;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;

/**
 * Prepares dates and times for Spark's own conversions. Spark counts microseconds in a long, so a value beyond that, such
 * as an infinity, becomes the first or last one that it has.
 */
final class SparkValues {
    private static final Instant FIRST_MOMENT = Instant.EPOCH.plus(Long.MIN_VALUE, ChronoUnit.MICROS);
    private static final Instant LAST_MOMENT = Instant.EPOCH.plus(Long.MAX_VALUE, ChronoUnit.MICROS);
    private static final LocalDateTime FIRST_READING = LocalDateTime.ofInstant(FIRST_MOMENT, UTC);
    private static final LocalDateTime LAST_READING = LocalDateTime.ofInstant(LAST_MOMENT, UTC);

    /** Spark takes a date through a count of Julian calendar days in an int, which overflows a few years before this. */
    private static final LocalDate FIRST_DATE = LocalDate.of(-5_877_500, 1, 1);

    private static final LocalDate LAST_DATE = LocalDate.ofEpochDay(Integer.MAX_VALUE);
    private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);
    private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);

    private SparkValues() {}

    /** No {@link Date} gives Spark the ten days that 1582 skipped, so they become the next day, as they do within Spark. */
    static Date date(Date date) {
        LocalDate day = date.toLocalDate();
        boolean isSkipped = day.isAfter(LAST_JULIAN_DAY) && day.isBefore(FIRST_GREGORIAN_DAY);
        LocalDate held = isSkipped ? FIRST_GREGORIAN_DAY : clamp(day, FIRST_DATE, LAST_DATE);
        return held.equals(day) ? date : DateTimeUtils.toJavaDate(Math.toIntExact(held.toEpochDay()));
    }

    /** Spark moves an old timestamp from the Julian calendar to ours. Moving it the other way first keeps the moment. */
    static Timestamp moment(Timestamp timestamp) {
        Instant held = clamp(timestamp.toInstant(), FIRST_MOMENT, LAST_MOMENT);
        return DateTimeUtils.toJavaTimestamp(DateTimeUtils.instantToMicros(held));
    }

    static LocalDateTime reading(Timestamp timestamp) {
        return clamp(timestamp.toLocalDateTime(), FIRST_READING, LAST_READING);
    }

    /** Reads a time such as {@code -596:31:23.647}, rounding down as Spark does for timestamps. */
    static long micros(String time) {
        Duration length = Duration.parse(time.replaceFirst("(-?)(\\d+):(\\d+):(.*)", "$1PT$2H$3M$4S"));
        return DateTimeUtils.instantToMicros(Instant.EPOCH.plus(length));
    }

    private static <T extends Comparable<? super T>> T clamp(T value, T first, T last) {
        return Comparators.min(Comparators.max(value, first), last);
    }
}
