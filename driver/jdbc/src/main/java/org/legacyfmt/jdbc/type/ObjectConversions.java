package org.legacyfmt.jdbc.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Primitives;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.UUID;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.jdbc.common.SqlErrors;

/** Boxed values as the objects that {@code getObject} gives. {@code LegacyArray} converts arrays. */
public final class ObjectConversions {

    private interface Conversion {
        Object apply(DataType type, Object value) throws SQLException;
    }

    private static final ImmutableMap<Class<?>, Conversion> BY_CLASS = ImmutableMap.<Class<?>, Conversion>builder()
            .put(String.class, ValueText::format)
            .put(Boolean.class, NumberConversions::toBoolean)
            .put(Byte.class, (type, value) -> (byte) NumberConversions.toInteger(type, value, Byte.MAX_VALUE, "byte"))
            .put(Short.class, (type, value) ->
                    (short) NumberConversions.toInteger(type, value, Short.MAX_VALUE, "short"))
            .put(Integer.class, (type, value) ->
                    (int) NumberConversions.toInteger(type, value, Integer.MAX_VALUE, "int"))
            .put(Long.class, (type, value) -> NumberConversions.toInteger(type, value, Long.MAX_VALUE, "long"))
            .put(BigInteger.class, (type, value) -> NumberConversions.toBigInteger(type, value, "BigInteger"))
            .put(BigDecimal.class, NumberConversions::toDecimal)
            .put(Float.class, NumberConversions::toFloat)
            .put(Double.class, NumberConversions::toDouble)
            .put(byte[].class, ObjectConversions::toBytes)
            .put(UUID.class, ObjectConversions::toUuid)
            .put(URL.class, ObjectConversions::toUrl)
            .put(Blob.class, (type, value) -> new LegacyBlob(toBytes(type, value)))
            .put(Clob.class, (type, value) -> new LegacyClob(ValueText.format(type, value)))
            .put(NClob.class, (type, value) -> new LegacyClob(ValueText.format(type, value)))
            .put(Date.class, (type, value) -> TimeConversions.toDate(type, value, WallClock.of(null)))
            .put(Time.class, (type, value) -> TimeConversions.toTime(type, value, WallClock.of(null)))
            .put(Timestamp.class, ObjectConversions::toTimestamp)
            .put(java.util.Date.class, ObjectConversions::toTimestamp)
            .put(Calendar.class, ObjectConversions::toCalendar)
            .put(
                    LocalDate.class,
                    (type, value) ->
                            TimeConversions.toDateTime(type, value, "LocalDate").toLocalDate())
            .put(LocalTime.class, (type, value) -> TimeConversions.toLocalTime(type, value, "LocalTime"))
            .put(
                    OffsetTime.class,
                    (type, value) -> TimeConversions.toLocalTime(type, value, "OffsetTime")
                            .atOffset(UTC))
            .put(LocalDateTime.class, (type, value) -> TimeConversions.toDateTime(type, value, "LocalDateTime"))
            .put(OffsetDateTime.class, (type, value) -> inUtc(type, value, "OffsetDateTime"))
            .put(
                    ZonedDateTime.class,
                    (type, value) -> inUtc(type, value, "ZonedDateTime").toZonedDateTime())
            .put(Instant.class, (type, value) -> inUtc(type, value, "Instant").toInstant())
            .put(Duration.class, (type, value) -> TimeConversions.toDuration(type, value, "Duration"))
            .put(Period.class, TimeConversions::toPeriod)
            .buildOrThrow();

    private ObjectConversions() {}

    /** The value as {@link JdbcType#javaClass()}, or as text if it lies outside that class's range. */
    public static Object toDefault(DataType type, Object value, WallClock clock) throws SQLException {
        return switch (type.kind()) {
            case BOOLEAN, BIGINT, DECIMAL, DOUBLE, CHAR, VARCHAR -> value;
            case TINYINT, SMALLINT, INTEGER -> Integer.valueOf(((Long) value).intValue());
            case REAL -> Float.valueOf(((Double) value).floatValue());
            case VARBINARY -> toBytes(type, value);
            case DATE ->
                WallClock.isOrdinaryYear(((LocalDate) value).getYear())
                        ? TimeConversions.toDate(type, value, clock)
                        : ValueText.format(type, value);
            case TIME ->
                TimeConversions.isTimeOfDay((Duration) value)
                        ? TimeConversions.toTime(type, value, clock)
                        : ValueText.format(type, value);
            case TIMESTAMP ->
                WallClock.isOrdinaryYear(((LocalDateTime) value).getYear())
                        ? TimeConversions.toTimestamp(type, value, clock)
                        : ValueText.format(type, value);
            case TIMESTAMP_TZ -> ((LocalDateTime) value).atOffset(UTC);
            default -> ValueText.format(type, value);
        };
    }

    public static <T> T to(DataType type, Object value, Class<T> wanted, WallClock clock) throws SQLException {
        Class<T> target = Primitives.wrap(wanted);
        Conversion conversion = BY_CLASS.get(target);
        Object converted = conversion == null ? toDefault(type, value, clock) : conversion.apply(type, value);
        if (!target.isInstance(converted)) {
            throw ConversionErrors.noConversion(type, target.getName());
        }
        return target.cast(converted);
    }

    /** Text gives its UTF-8, and a UUID its 16 bytes. */
    public static byte[] toBytes(DataType type, Object value) throws SQLException {
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        if (value instanceof String text) {
            return text.getBytes(UTF_8);
        }
        if (value instanceof UUID uuid) {
            return ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(uuid.getMostSignificantBits())
                    .putLong(uuid.getLeastSignificantBits())
                    .array();
        }
        throw ConversionErrors.noConversion(type, "bytes");
    }

    private static Object toUuid(DataType type, Object value) throws SQLException {
        if (value instanceof String) {
            return SqlErrors.call(() -> Casts.convert(type, DataType.UUID, value));
        }
        return value;
    }

    private static URL toUrl(DataType type, Object value) throws SQLException {
        try {
            return URI.create(ValueText.format(type, value)).toURL();
        } catch (MalformedURLException | IllegalArgumentException e) {
            throw ConversionErrors.malformed(type, value, "URL");
        }
    }

    private static Timestamp toTimestamp(DataType type, Object value) throws SQLException {
        return TimeConversions.toTimestamp(type, value, WallClock.of(null));
    }

    private static Calendar toCalendar(DataType type, Object value) throws SQLException {
        Calendar calendar = new GregorianCalendar();
        calendar.setTime(toTimestamp(type, value));
        return calendar;
    }

    private static OffsetDateTime inUtc(DataType type, Object value, String target) throws SQLException {
        return TimeConversions.toUtc(type, value, target).atOffset(UTC);
    }
}
