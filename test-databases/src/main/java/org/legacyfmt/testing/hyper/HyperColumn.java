package org.legacyfmt.testing.hyper;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.JulianFields;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A declared column. It turns values into cells: a {@code Long} of the stored bits, a {@code BigInteger} for the 128-bit
 * types, or a {@code byte[]}.
 */
record HyperColumn(
        String name,
        HyperType type,
        int size,
        int scale,
        boolean nullable,
        @Nullable String collation) {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final Pattern DECLARATION = Pattern.compile(
            "(?:\"(?<quoted>.*)\"|(?<name>\\S+)) (?<type>double precision|\\w+)"
                    + "(?:\\((?<size>\\d+)(?:, ?(?<scale>\\d+))?\\))?"
                    + "(?<required> not null)?(?: collate \"?(?<collation>[^\" ]+)\"?)?",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    static HyperColumn parse(String declaration) {
        Matcher parts = DECLARATION.matcher(declaration);
        checkArgument(parts.matches(), "Expected 'name type [not null] [collate name]', not '%s'", declaration);
        int size = parts.group("size") == null ? 0 : Integer.parseInt(parts.group("size"));
        return new HyperColumn(
                parts.group("name") == null ? parts.group("quoted") : parts.group("name"),
                HyperType.of(parts.group("type").toLowerCase(Locale.ROOT), size),
                size,
                parts.group("scale") == null ? 0 : Integer.parseInt(parts.group("scale")),
                parts.group("required") == null,
                parts.group("collation"));
    }

    void describe(ObjectNode entry) {
        ArrayNode words = entry.put("name", name).putArray("type").add(type.catalogName);
        if (size > 0 && type != HyperType.CHAR1) {
            words.add(size);
        }
        if (scale > 0) {
            words.add(scale);
        }
        if (nullable) {
            words.add("nullable");
        }
        if (collation != null) {
            entry.put("collate", collation);
        }
    }

    @Nullable
    Object toCell(@Nullable Object value) {
        if (value == null) {
            checkArgument(nullable, "%s is NOT NULL", name);
            return null;
        }
        return switch (type) {
            case BOOL -> (Boolean) value ? 1L : 0L;
            case SMALL_INT, INTEGER, BIG_INT, OID -> ((Number) value).longValue();
            case NUMERIC -> unscaled(value).longValueExact();
            case BIG_NUMERIC -> unscaled(value);
            case FLOAT -> Integer.toUnsignedLong(Float.floatToIntBits(((Number) value).floatValue()));
            case DOUBLE -> Double.doubleToLongBits(((Number) value).doubleValue());
            case DATE -> julianDay((LocalDate) value);
            case TIME -> (value instanceof LocalTime time ? time.toNanoOfDay() : ((Duration) value).toNanos()) / 1000;
            case TIMESTAMP, TIMESTAMP_TZ -> micros((TemporalAccessor) value);
            case INTERVAL -> interval((HyperInterval) value);
            case UUID -> unsigned(((UUID) value).getMostSignificantBits(), ((UUID) value).getLeastSignificantBits());
            case CHAR1 ->
                unpadded(value).isEmpty() ? 0L : (long) unpadded(value).codePointAt(0);
            case CHAR -> unpadded(value).getBytes(UTF_8);
            case VARCHAR, JSON, BYTEA, GEOGRAPHY -> value instanceof String text ? text.getBytes(UTF_8) : value;
        };
    }

    /** The order of bounds and dictionaries. From format 1 on a collation sets it, for which ignoring case stands in. */
    Comparator<Object> order(int format) {
        if (type.width == 0) {
            Comparator<Object> bytes = Comparator.comparing(byte[].class::cast, Arrays::compareUnsigned);
            Comparator<Object> folded =
                    Comparator.comparing(cell -> new String((byte[]) cell, UTF_8), String.CASE_INSENSITIVE_ORDER);
            return collation == null || format == 0 ? bytes : folded.thenComparing(bytes);
        }
        return switch (type) {
            case BIG_NUMERIC, INTERVAL, UUID -> Comparator.comparing(BigInteger.class::cast);
            case FLOAT -> Comparator.comparingDouble(cell -> Float.intBitsToFloat(((Long) cell).intValue()));
            case DOUBLE -> Comparator.comparingDouble(cell -> Double.longBitsToDouble((Long) cell));
            case TIMESTAMP, TIMESTAMP_TZ -> (left, right) -> Long.compareUnsigned((Long) left, (Long) right);
            default -> (left, right) -> Long.compare((Long) left, (Long) right);
        };
    }

    private BigInteger unscaled(Object value) {
        BigDecimal decimal = value instanceof BigDecimal exact ? exact : new BigDecimal(value.toString());
        return decimal.setScale(scale).unscaledValue();
    }

    private static String unpadded(Object value) {
        return CharMatcher.is(' ').trimTrailingFrom((String) value);
    }

    private static long julianDay(LocalDate date) {
        return date.getLong(JulianFields.JULIAN_DAY);
    }

    /** The latest timestamps wrap round, and are meant as unsigned. */
    private static long micros(TemporalAccessor value) {
        LocalDateTime time = value instanceof LocalDateTime local
                ? local
                : LocalDateTime.ofInstant(Instant.from(value), ZoneOffset.UTC);
        return julianDay(time.toLocalDate()) * MICROS_PER_DAY
                + time.toLocalTime().toNanoOfDay() / 1000;
    }

    private static BigInteger interval(HyperInterval value) {
        return unsigned((long) value.months() << Integer.SIZE | Integer.toUnsignedLong(value.days()), value.micros());
    }

    private static BigInteger unsigned(long high, long low) {
        return new BigInteger(
                1, ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }
}
