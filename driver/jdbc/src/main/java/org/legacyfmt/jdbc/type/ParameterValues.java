package org.legacyfmt.jdbc.type;

import static java.time.ZoneOffset.UTC;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.sql.Argument;

/** Java objects as SQL values. Each keeps its own value and type, whatever it is compared with. */
public final class ParameterValues {
    private static final DataType TIME = DataType.time(DataType.NANO_SCALE);
    private static final DataType TIMESTAMP = DataType.timestamp(DataType.NANO_SCALE);
    private static final DataType TIMESTAMP_TZ = DataType.timestampTz(DataType.NANO_SCALE);

    private ParameterValues() {}

    /** A value that knows its SQL form, as our own arrays do. */
    public interface Typed {
        Constant toConstant() throws SQLException;
    }

    public static Argument argument(@Nullable Object object, WallClock clock) throws SQLException {
        Object moments = asMoments(object);
        return new Argument(of(object, clock), moments == null ? null : of(moments, clock));
    }

    /** The value from which one of {@link Types} is made. */
    public static Constant forType(@Nullable Object object, int code) throws SQLException {
        Argument argument = argument(object, WallClock.of(null));
        return code == Types.TIMESTAMP_WITH_TIMEZONE && argument.asMoment() != null
                ? argument.asMoment()
                : argument.value();
    }

    /** The clock is the one on which {@code java.sql}'s dates and times are read. */
    static Constant of(@Nullable Object object, WallClock clock) throws SQLException {
        if (object == null) {
            return Constant.NULL;
        }
        if (object instanceof Typed typed) {
            return typed.toConstant();
        }
        if (object instanceof Number number) {
            return ofNumber(number);
        }

        if (object instanceof CharSequence || object instanceof Character || object instanceof URL) {
            return Constant.of(object.toString());
        }
        if (object instanceof Boolean || object instanceof UUID) {
            return Constant.ofValue(object);
        }
        if (object instanceof byte[] bytes) {
            return Constant.ofValue(bytes.clone());
        }
        if (object instanceof Blob blob) {
            return Constant.ofValue(
                    blob.length() == 0 ? new byte[0] : blob.getBytes(1, Math.toIntExact(blob.length())));
        }
        if (object instanceof Clob clob) {
            return Constant.of(clob.length() == 0 ? "" : clob.getSubString(1, Math.toIntExact(clob.length())));
        }
        if (object instanceof Array array) {
            return of(array.getArray(), clock);
        }
        if (object instanceof Collection<?> items) {
            return ArrayValues.of(items.toArray(), clock);
        }
        return object.getClass().isArray() ? ArrayValues.of(object, clock) : ofTemporal(object, clock);
    }

    /** Converts a value to one of {@link Types}, as SQL's CAST does. A code that names no one type changes nothing. */
    public static Constant convert(Constant constant, int code) throws SQLException {
        Object value = constant.value();
        if (value == null) {
            return constant;
        }
        if (code == Types.DECIMAL || code == Types.NUMERIC) {
            return ofNumber(NumberConversions.toDecimal(constant.type(), value));
        }
        DataType target = switch (code) {
            case Types.BIT, Types.BOOLEAN -> DataType.BOOLEAN;
            case Types.TINYINT -> DataType.TINYINT;
            case Types.SMALLINT -> DataType.SMALLINT;
            case Types.INTEGER -> DataType.INTEGER;
            case Types.BIGINT -> DataType.BIGINT;
            case Types.REAL -> DataType.REAL;
            case Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB -> DataType.VARCHAR;
            case Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR, Types.NCLOB -> DataType.VARCHAR;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> DataType.VARBINARY;
            case Types.DATE -> DataType.DATE;
            case Types.TIME, Types.TIME_WITH_TIMEZONE -> TIME;
            case Types.TIMESTAMP -> TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> TIMESTAMP_TZ;
            default -> constant.type();
        };
        return convert(constant, target);
    }

    static Constant convert(Constant constant, DataType target) {
        Object value = constant.value();
        return value == null || target.equals(constant.type())
                ? new Constant(value, target)
                : new Constant(Casts.convert(constant.type(), target, value), target);
    }

    private static Constant ofNumber(Number number) throws SQLException {
        if (number instanceof Long || number instanceof Integer || number instanceof Short || number instanceof Byte) {
            return number instanceof Long ? new Constant(number, DataType.BIGINT) : Constant.of(number.longValue());
        }
        if (number instanceof Double || number instanceof Float) {
            return new Constant(number.doubleValue(), number instanceof Float ? DataType.REAL : DataType.DOUBLE);
        }
        if (number instanceof BigInteger || number instanceof BigDecimal) {
            return Constant.ofValue(NumberConversions.toDecimal(DataType.VARCHAR, number.toString()));
        }
        throw unknownClass(number);
    }

    private static Constant ofDate(java.util.Date date, WallClock clock) {
        LocalDateTime time = clock.read(date);
        if (date instanceof java.sql.Date) {
            return Constant.ofValue(time.toLocalDate());
        }
        if (date instanceof Time) {
            return ofTime(time.toLocalTime());
        }
        return Constant.ofValue(time);
    }

    /** A timestamp, or an array of them, as instants; null for anything else. */
    @SuppressWarnings("JavaUtilDate")
    private static @Nullable Object asMoments(@Nullable Object object) {
        if (object instanceof java.util.Date date && !(date instanceof java.sql.Date || date instanceof Time)) {
            return date.toInstant();
        }
        if (object instanceof Calendar calendar) {
            return calendar.toInstant();
        }
        if (object instanceof Collection<?> items) {
            return asMoments(items.toArray());
        }
        if (object instanceof Object[] items && Arrays.stream(items).anyMatch(item -> asMoments(item) != null)) {
            return Arrays.stream(items)
                    .map(item -> asMoments(item) instanceof Instant moment ? moment : item)
                    .toArray();
        }
        return null;
    }

    private static Constant ofTemporal(Object object, WallClock clock) throws SQLException {
        try {
            return ofTemporalInRange(object, clock);
        } catch (DateTimeException | ArithmeticException e) {
            throw SqlErrors.of(SqlState.DATETIME_OVERFLOW, object + " is beyond the range of dates and times", e);
        }
    }

    private static Constant ofTemporalInRange(Object object, WallClock clock) throws SQLException {
        if (object instanceof java.util.Date date) {
            return ofDate(date, clock);
        }
        if (object instanceof Calendar calendar) {
            return ofDate(calendar.getTime(), WallClock.of(calendar));
        }
        if (object instanceof LocalDate || object instanceof LocalDateTime || object instanceof Duration) {
            return Constant.ofValue(object);
        }
        if (object instanceof LocalTime time) {
            return ofTime(time);
        }
        if (object instanceof OffsetTime time) {
            return ofTime(time.withOffsetSameInstant(UTC).toLocalTime());
        }
        if (object instanceof Instant || object instanceof OffsetDateTime || object instanceof ZonedDateTime) {
            return new Constant(LocalDateTime.ofInstant(Instant.from((TemporalAccessor) object), UTC), TIMESTAMP_TZ);
        }
        if (object instanceof Period period) {
            Interval interval = new Interval(
                    Math.toIntExact(period.toTotalMonths()), (int) period.get(ChronoUnit.DAYS), Duration.ZERO);
            return new Constant(interval, DataType.INTERVAL);
        }
        throw unknownClass(object);
    }

    private static Constant ofTime(LocalTime time) {
        return new Constant(Duration.ofNanos(time.toNanoOfDay()), TIME);
    }

    private static SQLException unknownClass(Object object) {
        return SqlErrors.of(SqlState.INVALID_CAST, "A " + object.getClass().getName() + " has no SQL type");
    }
}
