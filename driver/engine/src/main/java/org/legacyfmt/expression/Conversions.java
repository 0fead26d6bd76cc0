package org.legacyfmt.expression;

import static java.math.RoundingMode.HALF_UP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** What CAST does to one boxed value. Fewer digits round, as in PostgreSQL; a value out of range is an error. */
final class Conversions {
    private static final CharMatcher SPACE = CharMatcher.is(' ');

    private Conversions() {}

    static UnaryOperator<Object> between(DataType from, DataType to) {
        UnaryOperator<Object> conversion = find(from, to);
        if (conversion == null) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "Cannot cast " + from + " to " + to);
        }
        return value -> {
            try {
                return conversion.apply(value);
            } catch (ArithmeticException | DateTimeException e) {
                throw Calls.outOfRange("casting " + Excerpt.of(ValueText.format(from, value)), to, e);
            }
        };
    }

    private static @Nullable UnaryOperator<Object> find(DataType from, DataType to) {
        Kind source = from.kind();
        Kind target = to.kind();
        if (from.equals(to) || source == Kind.NULL) {
            return value -> value;
        }
        if (target == Kind.JSON) {
            return source.isText()
                    ? value -> JsonSyntax.check((String) value)
                    : value -> ValueText.embeddingJson(from, value);
        }
        if (target.isText()) {
            return value -> fitText(from, to, CastText.format(from, value));
        }
        if (source.isText()) {
            return target == Kind.VARBINARY && source != Kind.VARCHAR
                    ? value -> ((String) value).getBytes(UTF_8)
                    : value -> fromText((String) value, to);
        }
        if ((source.isNumber() || source == Kind.BOOLEAN) && (target.isNumber() || target == Kind.BOOLEAN)) {
            return value -> number(from, to, value instanceof Boolean truth ? Long.valueOf(truth ? 1 : 0) : value);
        }
        if (CommonTypes.isPointInTime(source) && CommonTypes.isPointInTime(target)) {
            return value -> point(to, Ticks.point(value));
        }
        if (source.isTimestamp() && (target == Kind.TIME || target == Kind.DURATION)) {
            return value -> round(Ticks.timeOfDay((LocalDateTime) value), to.scale());
        }
        if (CommonTypes.isLengthOfTime(source) && CommonTypes.isLengthOfTime(target)) {
            return value -> length(from, to, value);
        }
        if (source == target
                && !to.children().isEmpty()
                && from.children().size() == to.children().size()) {
            return elementWise(from, to);
        }
        return null;
    }

    private static Object fromText(String text, DataType to) {
        Constant parsed = TextValues.parseLike(text, to);
        return between(parsed.type(), to).apply(requireNonNull(parsed.value()));
    }

    private static String fitText(DataType from, DataType to, String text) {
        String unpadded = from.kind() == Kind.CHAR ? SPACE.trimTrailingFrom(text) : text;
        int length = unpadded.codePointCount(0, unpadded.length());
        if (to.precision() > 0 && length > to.precision()) {
            return unpadded.substring(0, unpadded.offsetByCodePoints(0, to.precision()));
        }
        return to.kind() == Kind.CHAR ? unpadded + " ".repeat(Math.max(0, to.precision() - length)) : unpadded;
    }

    private static Object number(DataType from, DataType to, Object value) {
        return switch (to.kind()) {
            case BOOLEAN ->
                value instanceof BigDecimal exact ? exact.signum() != 0 : ((Number) value).doubleValue() != 0;
            case DOUBLE -> ((Number) value).doubleValue();
            case REAL -> real((Number) value);
            case DECIMAL -> decimal(Decimals.of(from, value), to);
            default ->
                fitInteger(
                        value instanceof Double floating
                                ? new BigDecimal(Math.rint(Decimals.finite(floating)))
                                : Decimals.of(from, value).setScale(0, HALF_UP),
                        to.kind());
        };
    }

    /** A cast that names no scale must keep every digit. */
    private static BigDecimal decimal(BigDecimal value, DataType to) {
        return Decimals.fit(to.equals(Decimals.UNCONSTRAINED) ? value : value.setScale(to.scale(), HALF_UP), to);
    }

    private static double real(Number value) {
        float narrow = value.floatValue();
        if ((Float.isInfinite(narrow) && !Double.isInfinite(value.doubleValue()))
                || (narrow == 0 && value.doubleValue() != 0)) {
            throw new ArithmeticException("overflow");
        }
        return narrow;
    }

    private static long fitInteger(BigDecimal value, Kind kind) {
        return switch (kind) {
            case TINYINT -> value.byteValueExact();
            case SMALLINT -> value.shortValueExact();
            case INTEGER -> value.intValueExact();
            default -> value.longValueExact();
        };
    }

    private static Object point(DataType to, LocalDateTime time) {
        if (to.kind() == Kind.DATE) {
            return LocalDate.ofEpochDay(
                    BigDecimal.valueOf(time.toLocalDate().toEpochDay()).intValueExact());
        }
        return Ticks.toDateTime(round(Ticks.sinceEpoch(time), to.scale()));
    }

    /** A length of time as months, days and time. */
    static Interval toInterval(DataType type, Object value) {
        if (!(value instanceof Duration time)) {
            return (Interval) value;
        }
        long days = type.countsHours()
                ? 0
                : (time.getSeconds() + (time.isNegative() && time.getNano() > 0 ? 1 : 0)) / Ticks.SECONDS_PER_DAY;
        return new Interval(0, Math.toIntExact(days), time.minusDays(days));
    }

    private static Object length(DataType from, DataType to, Object value) {
        if (to.kind() == Kind.INTERVAL) {
            return toInterval(from, value);
        }
        if (value instanceof Interval interval && interval.months() != 0) {
            throw new QueryException(
                    SqlState.INVALID_CAST, "Cannot cast " + interval + " to " + to + ": months have no fixed length");
        }
        return round(value instanceof Interval interval ? interval.length() : (Duration) value, to.scale());
    }

    private static Duration round(Duration time, int scale) {
        long unit = Ticks.perSecond(DataType.NANO_SCALE - scale);
        return Duration.ofSeconds(time.getSeconds(), (time.getNano() + unit / 2) / unit * unit);
    }

    private static UnaryOperator<Object> elementWise(DataType from, DataType to) {
        List<UnaryOperator<Object>> conversions = new ArrayList<>();
        for (int i = 0; i < to.children().size(); i++) {
            conversions.add(between(from.children().get(i), to.children().get(i)));
        }
        return value -> {
            List<@Nullable Object> converted = new ArrayList<>();
            for (Object item : (List<?>) value) {
                int field = to.kind() == Kind.ROW ? converted.size() : 0;
                converted.add(item == null ? null : conversions.get(field).apply(item));
            }
            return Collections.unmodifiableList(converted);
        };
    }
}
