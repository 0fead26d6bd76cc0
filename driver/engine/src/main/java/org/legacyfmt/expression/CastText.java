package org.legacyfmt.expression;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.StringJoiner;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.type.ValueText;

/** The text that a cast gives, which is PostgreSQL's. JDBC and the command line show {@link ValueText} instead. */
public final class CastText {
    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final double ALWAYS_PLAIN_FROM = 0.01;
    private static final double ALWAYS_PLAIN_BELOW = 100_000;
    private static final int DOUBLE_DIGITS = 15;
    private static final int REAL_DIGITS = 6;
    private static final CharMatcher QUOTED_IN_ARRAY = CharMatcher.anyOf("{},\"\\ \t\n\r\f");
    private static final CharMatcher QUOTED_IN_ROW = CharMatcher.anyOf("(),\"\\ \t\n\r\f");

    private CastText() {}

    public static String format(DataType type, Object value) {
        return switch (type.kind()) {
            case REAL, DOUBLE -> floating(type, (Double) value);
            case DATE -> point((LocalDate) value, "");
            case TIMESTAMP -> timestamp((LocalDateTime) value, " ", "");
            case TIMESTAMP_TZ -> timestamp((LocalDateTime) value, " ", "+00");
            case DURATION, INTERVAL -> interval(Conversions.toInterval(type, value));
            case ARRAY -> array(type.element(), (List<?>) value);
            case ROW -> row(type, (List<?>) value);
            default -> ValueText.format(type, value);
        };
    }

    /** The date, the separator, the time and the zone. */
    public static String timestamp(LocalDateTime time, String separator, String zone) {
        return point(time.toLocalDate(), separator + clock(Ticks.timeOfDay(time)) + zone);
    }

    /** As an element of an array or a row, where a boolean is one letter. */
    public static String item(DataType type, Object value) {
        return value instanceof Boolean truth ? (truth ? "t" : "f") : format(type, value);
    }

    private static String floating(DataType type, double value) {
        String shortest = ValueText.format(type, value);
        if (!Double.isFinite(value) || value == 0) {
            return shortest.replace(".0", "");
        }
        if (Math.abs(value) >= ALWAYS_PLAIN_FROM && Math.abs(value) < ALWAYS_PLAIN_BELOW) {
            return shortest.endsWith(".0") ? shortest.substring(0, shortest.length() - 2) : shortest;
        }
        BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
        // Java prints two digits where one would do, which shows only in the smallest numbers: 4.9E-324 for 5E-324.
        BigDecimal single = digits.round(new MathContext(1));
        digits = Math.abs(value) < Float.MIN_NORMAL
                        && (type.kind() == Kind.REAL ? single.floatValue() : single.doubleValue()) == value
                ? single
                : digits;
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= LEAST_PLAIN_EXPONENT && exponent < (type.kind() == Kind.REAL ? REAL_DIGITS : DOUBLE_DIGITS)) {
            return digits.toPlainString();
        }
        return digits.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + padded(Math.abs(exponent), 2);
    }

    private static String point(LocalDate date, String time) {
        int year = date.getYear();
        if (year >= 1 && year <= 9999) {
            return date + time;
        }
        if (Infinities.sign(date) != 0) {
            return year > 0 ? "infinity" : "-infinity";
        }
        return padded(year > 0 ? year : 1 - year, 4) + "-" + padded(date.getMonthValue(), 2) + "-"
                + padded(date.getDayOfMonth(), 2) + time + (year > 0 ? "" : " BC");
    }

    /** A positive part shows its sign if it follows a negative one: {@code -1 days +02:00:00}. */
    private static String interval(Interval interval) {
        StringJoiner text = new StringJoiner(" ");
        int[] counts = {interval.months() / 12, interval.months() % 12, interval.days()};
        String[] units = {" year", " mon", " day"};
        boolean afterNegative = false;
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] != 0) {
                text.add((afterNegative && counts[i] > 0 ? "+" : "")
                        + counts[i]
                        + units[i]
                        + (counts[i] == 1 ? "" : "s"));
                afterNegative = counts[i] < 0;
            }
        }
        if (!interval.time().isZero() || text.length() == 0) {
            text.add((afterNegative && !interval.time().isNegative() ? "+" : "") + clock(interval.time()));
        }
        return text.toString();
    }

    private static String array(DataType element, List<?> items) {
        StringJoiner list = new StringJoiner(",", "{", "}");
        for (Object item : items) {
            String text = item == null ? "NULL" : item(element, item);
            boolean needsQuotes = item != null
                    && element.kind() != Kind.ARRAY
                    && (text.isEmpty() || Ascii.equalsIgnoreCase(text, "null") || QUOTED_IN_ARRAY.matchesAnyOf(text));
            list.add(needsQuotes ? '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"' : text);
            ValueLimits.checkLength(list.length());
        }
        return list.toString();
    }

    private static String row(DataType type, List<?> fields) {
        StringJoiner list = new StringJoiner(",", "(", ")");
        for (int i = 0; i < fields.size(); i++) {
            Object field = fields.get(i);
            String text = field == null ? "" : item(type.children().get(i), field);
            boolean needsQuotes = field != null && (text.isEmpty() || QUOTED_IN_ROW.matchesAnyOf(text));
            list.add(needsQuotes ? '"' + text.replace("\\", "\\\\").replace("\"", "\"\"") + '"' : text);
            ValueLimits.checkLength(list.length());
        }
        return list.toString();
    }

    private static String clock(Duration time) {
        return ValueText.format(DataType.DURATION, time);
    }

    private static String padded(int number, int width) {
        return Strings.padStart(Integer.toString(number), width, '0');
    }
}
