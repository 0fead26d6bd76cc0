package org.legacyfmt.core.type;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The one text form of each boxed value. It shows every digit, and is the same in every locale, zone and JVM. */
public final class ValueText {
    private static final double SMALLEST_PLAIN = 1e-4;
    private static final double LARGEST_PLAIN = 1e16;
    private static final int LONGEST_TIMESTAMP = 36;
    private static final int NANOS_PER_SECOND = 1_000_000_000;

    private ValueText() {}

    public static String format(DataType type, Object value) {
        return switch (type.kind()) {
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case REAL -> floating(NumberOutput.toString(((Double) value).floatValue(), true), (Double) value);
            case DOUBLE -> floating(NumberOutput.toString((Double) value, true), (Double) value);
            case VARBINARY -> "\\x" + HexFormat.of().formatHex((byte[]) value);
            case TIME, DURATION -> clock((Duration) value);
            case TIMESTAMP -> timestamp((LocalDateTime) value);
            case TIMESTAMP_TZ -> timestamp((LocalDateTime) value) + "+00:00";
            case ARRAY, ROW -> json(type, value);
            default -> value.toString();
        };
    }

    /** The value as JSON. What JSON has no exact form for, such as a date or NaN, is a string of its text. */
    public static String json(DataType type, @Nullable Object value) {
        return json(type, value, false);
    }

    /** The same, but a value of type JSON stands as it is, at any depth, rather than as a string. */
    public static String embeddingJson(DataType type, @Nullable Object value) {
        return json(type, value, true);
    }

    private static String json(DataType type, @Nullable Object value, boolean embedsJson) {
        if (value == null) {
            return "null";
        }
        if (value instanceof List<?> items) {
            StringJoiner list = new StringJoiner(",", "[", "]");
            for (int i = 0; i < items.size(); i++) {
                list.add(json(type.children().get(type.kind() == Kind.ROW ? i : 0), items.get(i), embedsJson));
            }
            return list.toString();
        }
        boolean bare = value instanceof Double number
                ? Double.isFinite(number)
                : type.kind() == Kind.BOOLEAN
                        || type.kind().isExactNumber()
                        || (embedsJson && type.kind() == Kind.JSON);
        String text = format(type, value);
        return bare ? text : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    /** Rewrites the shortest digits without an exponent, over the range in which people expect none. */
    private static String floating(String shortest, double value) {
        if (shortest.indexOf('E') < 0 || Math.abs(value) < SMALLEST_PLAIN || Math.abs(value) >= LARGEST_PLAIN) {
            return shortest;
        }
        BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
        return digits.setScale(Math.max(1, digits.scale())).toPlainString();
    }

    private static String timestamp(LocalDateTime time) {
        StringBuilder text =
                new StringBuilder(LONGEST_TIMESTAMP).append(time.toLocalDate()).append(' ');
        return clock(text, time.toLocalTime().toSecondOfDay(), time.get(NANO_OF_SECOND));
    }

    private static String clock(Duration duration) {
        StringBuilder text = new StringBuilder(LONGEST_TIMESTAMP);
        if (!duration.isNegative()) {
            return clock(text, duration.toSeconds(), duration.toNanosPart());
        }
        // The least Duration has no opposite, but its seconds do as an unsigned number.
        int nanos = (NANOS_PER_SECOND - duration.getNano()) % NANOS_PER_SECOND;
        return clock(text.append('-'), -duration.getSeconds() - Integer.signum(nanos), nanos);
    }

    /** Appends hours, minutes, seconds and the fraction without its trailing zeros. */
    private static String clock(StringBuilder text, long seconds, int nanos) {
        long minutes = Long.divideUnsigned(seconds, 60);
        appendTwoDigits(text, minutes / 60).append(':');
        appendTwoDigits(text, minutes % 60).append(':');
        appendTwoDigits(text, seconds - minutes * 60);
        if (nanos != 0) {
            // A leading 1 keeps the fraction's leading zeros, and then gives way to the point.
            int digits = NANOS_PER_SECOND + nanos;
            while (digits % 10 == 0) {
                digits /= 10;
            }
            int point = text.length();
            text.append(digits).setCharAt(point, '.');
        }
        return text.toString();
    }

    private static StringBuilder appendTwoDigits(StringBuilder text, long number) {
        return (number < 10 ? text.append('0') : text).append(number);
    }
}
