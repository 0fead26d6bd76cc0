package org.legacyfmt.jdbc.type;

import static java.util.Objects.requireNonNull;

import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.TextValues;
import org.legacyfmt.jdbc.common.SqlErrors;

/** Boxed values as dates and times. The {@code java.time} classes never pass through a time zone. */
public final class TimeConversions {

    private static final Pattern STARTS_WITH_DATE = Pattern.compile("\\s*[+-]?\\d{4,}[-./]\\d+[-./]");
    private static final DataType ANY_TIMESTAMP = DataType.timestamp(DataType.NANO_SCALE);

    private static final DataType ANY_MOMENT = DataType.timestampTz(DataType.NANO_SCALE);

    private TimeConversions() {}

    public static Date toDate(DataType type, Object value, WallClock clock) throws SQLException {
        return clock.date(toDateTime(type, value, "Date").toLocalDate());
    }

    public static Time toTime(DataType type, Object value, WallClock clock) throws SQLException {
        return clock.time(toLocalTime(type, value, "Time"));
    }

    /** A timestamp with a time zone is an instant already, so the clock does not move it. */
    public static Timestamp toTimestamp(DataType type, Object value, WallClock clock) throws SQLException {
        if (value instanceof String text) {
            Constant read = SqlErrors.call(() -> TextValues.parseLike(text, ANY_MOMENT));
            DataType wanted = read.type().kind() == Kind.TIMESTAMP_TZ ? ANY_MOMENT : ANY_TIMESTAMP;
            return toTimestamp(
                    wanted,
                    SqlErrors.call(() -> Casts.convert(read.type(), wanted, requireNonNull(read.value()))),
                    clock);
        }
        LocalDateTime time = value instanceof Duration
                ? LocalDate.EPOCH.atTime(toLocalTime(type, value, "Timestamp"))
                : toDateTime(type, value, "Timestamp");

        return type.kind() == Kind.TIMESTAMP_TZ ? WallClock.moment(time) : clock.timestamp(time);
    }

    /** Unlike {@link #toDateTime}, it heeds a zone that text names. */
    static LocalDateTime toUtc(DataType type, Object value, String target) throws SQLException {
        return value instanceof String
                ? (LocalDateTime) SqlErrors.call(() -> Casts.convert(type, ANY_MOMENT, value))
                : toDateTime(type, value, target);
    }

    static LocalDateTime toDateTime(DataType type, Object value, String target) throws SQLException {
        if (value instanceof LocalDateTime time) {
            return time;
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        if (value instanceof String) {
            return (LocalDateTime) SqlErrors.call(() -> Casts.convert(type, ANY_TIMESTAMP, value));
        }
        throw ConversionErrors.noConversion(type, target);
    }

    static LocalTime toLocalTime(DataType type, Object value, String target) throws SQLException {
        if (value instanceof LocalDateTime
                || (value instanceof String text
                        && STARTS_WITH_DATE.matcher(text).lookingAt())) {
            return toDateTime(type, value, target).toLocalTime();
        }
        if (value instanceof Interval) {
            throw ConversionErrors.noConversion(type, target);
        }
        Duration sinceMidnight = toDuration(type, value, target);
        if (!isTimeOfDay(sinceMidnight)) {
            throw ConversionErrors.notTimeOfDay(sinceMidnight, target);
        }
        return LocalTime.ofNanoOfDay(sinceMidnight.toNanos());
    }

    static Duration toDuration(DataType type, Object value, String target) throws SQLException {
        if (value instanceof Duration duration) {
            return duration;
        }
        if (value instanceof Interval interval) {
            if (interval.months() != 0) {
                throw ConversionErrors.malformed(type, value, target);
            }
            return interval.length();
        }
        if (value instanceof String) {
            return (Duration) SqlErrors.call(() -> Casts.convert(type, DataType.DURATION, value));
        }
        throw ConversionErrors.noConversion(type, target);
    }

    static Period toPeriod(DataType type, Object value) throws SQLException {
        Object read =
                value instanceof String ? SqlErrors.call(() -> Casts.convert(type, DataType.INTERVAL, value)) : value;
        if (!(read instanceof Interval interval)) {
            throw ConversionErrors.noConversion(type, "Period");
        }
        if (!interval.time().isZero()) {
            throw ConversionErrors.malformed(type, value, "Period");
        }
        return Period.of(0, interval.months(), interval.days()).normalized();
    }

    static boolean isTimeOfDay(Duration sinceMidnight) {
        return !sinceMidnight.isNegative() && sinceMidnight.toDays() == 0;
    }
}
