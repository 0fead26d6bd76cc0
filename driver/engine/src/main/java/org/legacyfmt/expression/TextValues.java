package org.legacyfmt.expression;

import com.google.common.base.Ascii;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** Reads values from text, with every digit that the text has. */
public final class TextValues {
    private static final Pattern NUMBER = Pattern.compile("[+-]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d{1,3})?");
    private static final Pattern NUMBER_OR_SPECIAL = Pattern.compile(NUMBER.pattern() + "|(?i:nan|[+-]?inf(inity)?)");
    private static final Pattern UUID_TEXT = Pattern.compile("(\\p{XDigit}{4}-?){7}\\p{XDigit}{4}");
    private static final int LONGEST_NUMBER = 1100;

    private TextValues() {}

    /** Reads a value that can be compared with the type, but may be finer: 1.5 for an INTEGER, a time for a DATE. */
    public static Constant parseLike(String text, DataType like) {
        String trimmed = text.strip();
        try {
            return switch (like.kind()) {
                case BOOLEAN -> Constant.ofValue(parseBoolean(trimmed));
                case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> exactNumber(new BigDecimal(checkNumber(trimmed)));
                case DOUBLE -> Constant.ofValue(parseDouble(trimmed));
                case REAL -> new Constant(Casts.convert(DataType.DOUBLE, like, parseDouble(trimmed)), like);
                case DATE, TIMESTAMP, TIMESTAMP_TZ -> TimeText.parsePoint(trimmed, like.kind());
                case TIME -> TimeText.parseTime(trimmed);
                case DURATION, INTERVAL -> IntervalText.parse(trimmed);
                case UUID -> Constant.ofValue(parseUuid(trimmed.replaceFirst("^\\{(.*)}$", "$1")));
                case VARBINARY -> Constant.ofValue(BinaryText.parse(text));
                case ARRAY -> ArrayText.parse(trimmed, like.element());
                case ROW -> throw new QueryException(SqlState.TYPE_MISMATCH, "Cannot read text as " + like);
                case NULL, CHAR, VARCHAR, JSON, GEOGRAPHY -> Constant.of(text);
            };
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            Kind kind = like.kind();
            boolean temporal = CommonTypes.isPointInTime(kind) || CommonTypes.isLengthOfTime(kind);
            String name = kind == Kind.DURATION ? "INTERVAL" : kind.isTimestamp() ? "TIMESTAMP" : kind.name();
            throw new QueryException(
                    temporal ? SqlState.INVALID_DATETIME : SqlState.INVALID_CAST,
                    Excerpt.of(text) + " is not a valid " + name + (temporal ? TimeText.advice(trimmed) : ""),
                    e);
        }
    }

    /** A number as the narrowest of INTEGER, BIGINT and DECIMAL that holds it as it was written. */
    public static Constant exactNumber(BigDecimal number) {
        return number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE
                ? Constant.of(number.longValueExact())
                : Constant.ofValue(number);
    }

    public static boolean startsWithDate(String text) {
        return TimeText.isPoint(text);
    }

    /** False only for text that no type of number reads. */
    static boolean mayBeNumber(String text) {
        return NUMBER_OR_SPECIAL.matcher(text.strip()).matches();
    }

    private static String checkNumber(String text) {
        if (text.length() > LONGEST_NUMBER || !NUMBER.matcher(text).matches()) {
            throw new NumberFormatException();
        }
        return text;
    }

    private static double parseDouble(String text) {
        return switch (Ascii.toLowerCase(text)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> {
                double value = Double.parseDouble(checkNumber(text));
                if (Double.isInfinite(value) || (value == 0 && new BigDecimal(text).signum() != 0)) {
                    throw new NumberFormatException();
                }
                yield value;
            }
        };
    }

    private static boolean parseBoolean(String text) {
        return switch (Ascii.toLowerCase(text)) {
            case "true", "tru", "tr", "t", "yes", "ye", "y", "on", "1" -> true;
            case "false", "fals", "fal", "fa", "f", "no", "n", "off", "of", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static UUID parseUuid(String text) {
        if (!UUID_TEXT.matcher(text).matches()) {
            throw new IllegalArgumentException();
        }
        String digits = text.replace("-", "");
        return new UUID(HexFormat.fromHexDigitsToLong(digits, 0, 16), HexFormat.fromHexDigitsToLong(digits, 16, 32));
    }
}
