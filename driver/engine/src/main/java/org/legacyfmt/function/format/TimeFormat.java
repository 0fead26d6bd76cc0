package org.legacyfmt.function.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.TextBuffer;

/**
 * A format of dates and times, from PostgreSQL's {@code YYYY-MM-DD} or C's {@code %Y-%m-%d}. Names are English.
 *
 * @param isTemplate whether it is PostgreSQL's, which reads leniently
 */
record TimeFormat(List<Part> parts, boolean isTemplate) {
    private static final Pattern TEMPLATE = Pattern.compile(
            "\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"?|\\\\(?<quote>\")|(?<modifier>FM|fm|TM|tm)?(?<field>"
                    + "Month|Mon|Day|Dy|%s|%s)(?<ordinal>TH|th)?|.".formatted(fields(), Ascii.toLowerCase(fields())),
            Pattern.DOTALL);
    private static final Pattern DIRECTIVE = Pattern.compile("%(?<bare>-)?(?<field>.?)|.", Pattern.DOTALL);
    private static final int LONGEST_PATTERN = 1000;
    private static final int LONGEST_NAME = 9;

    /** One part of a format. */
    sealed interface Part permits Literal, Digits, Fraction, Names, Zone {}

    record Literal(String text, byte[] bytes) implements Part {
        Literal(String text) {
            this(text, text.getBytes(UTF_8));
        }
    }

    /**
     * A number. A year of fewer than four digits shows its last ones.
     *
     * @param fill what pads it to its width: a zero, a space, or NUL for nothing
     * @param ordinal {@code th} or {@code TH} for an ordinal suffix in that case; else empty
     */
    record Digits(TimeField field, int width, char fill, String ordinal) implements Part {
        boolean isShortYear() {
            return width < 4 && (field == TimeField.YEAR || field == TimeField.ISO_YEAR);
        }
    }

    /** The first digits of the second's fraction. */
    record Fraction(int digits) implements Part {}

    /** A name for each value of a field, from the first value on. */
    record Names(TimeField field, int first, List<Literal> names) implements Part {}

    /** A zone or an offset, which is written as this text since all times are in UTC. */
    record Zone(Literal utc) implements Part {}

    static TimeFormat template(String pattern) {
        List<Part> parts = new ArrayList<>();
        for (Matcher token = TEMPLATE.matcher(checkLength(pattern)); token.find(); ) {
            if (token.group("field") != null) {
                parts.addAll(templateField(
                        token.group("field"),
                        token.group("modifier") == null,
                        Strings.nullToEmpty(token.group("ordinal"))));
            } else {
                parts.add(new Literal(
                        token.group("quoted") != null
                                ? token.group("quoted").replaceAll("\\\\(.)", "$1")
                                : token.group("quote") != null ? "\"" : token.group()));
            }
        }
        return new TimeFormat(parts, true);
    }

    static TimeFormat strftime(String pattern) {
        return new TimeFormat(directives(checkLength(pattern)), false);
    }

    /** Throws {@code DateTimeException} if the value lacks a field. */
    void write(ToLongFunction<TimeField> value, TextBuffer text) {
        for (Part part : parts) {
            if (part instanceof Literal literal) {
                text.append(literal.bytes());
            } else if (part instanceof Digits digits) {
                write(digits, value.applyAsLong(digits.field()), text);
            } else if (part instanceof Fraction fraction) {
                text.appendDigits(
                        Math.abs(value.applyAsLong(TimeField.NANOSECOND))
                                / Ticks.perSecond(DataType.NANO_SCALE - fraction.digits()),
                        fraction.digits(),
                        '0');
            } else if (part instanceof Names names) {
                long index = value.applyAsLong(names.field()) - names.first();
                if (index < 0) {
                    throw new DateTimeException("an interval has no month");
                }
                text.append(names.names().get((int) index).bytes());
            } else {
                text.append(((Zone) part).utc().bytes());
            }
        }
    }

    private static void write(Digits digits, long value, TextBuffer text) {
        long number = Math.abs(digits.isShortYear() ? value % LongMath.pow(10, digits.width()) : value);
        if (value < 0) {
            text.appendAscii('-');
        }
        // In PostgreSQL the sign of an interval's days takes the place of a digit.
        boolean isPadded = digits.fill() != 0 && (value >= 0 || digits.field() != TimeField.DAY);
        text.appendDigits(number, isPadded ? digits.width() : 1, digits.fill());
        if (!digits.ordinal().isEmpty()) {
            text.append(Numerals.ordinalSuffix(number, digits.ordinal()).getBytes(UTF_8));
        }
    }

    /** Longer names come before those that begin them. */
    private static String fields() {
        return "HH24|HH12|HH|MI|SSSSS?|SS|MS|US|NS|FF[1-9]|FX|[AP]M|[AP]\\.M\\.|AD|BC|A\\.D\\.|B\\.C\\.|Y,YYY|Y{1,4}|IDDD|ID|IW|IY{0,3}"
                + "|MONTH|MON|MM|DAY|DY|D{1,3}|WW?|CC|Q|J|RM|TZH:TZM|TZH|TZM|TZ|OF";
    }

    private static List<Part> templateField(String written, boolean padded, String ordinal) {
        String name = Ascii.toUpperCase(written);
        UnaryOperator<String> spelling = written.equals(name)
                ? Ascii::toUpperCase
                : Ascii.isLowerCase(written.charAt(0)) ? Ascii::toLowerCase : text -> text;
        BiFunction<TimeField, Integer, Part> number =
                (field, width) -> new Digits(field, width, padded ? '0' : 0, ordinal);
        if (name.equals("FX")) {
            return List.of();
        }
        return List.of(
                switch (name) {
                    case "HH24" -> number.apply(TimeField.HOUR, 2);
                    case "HH12", "HH" -> number.apply(TimeField.HOUR_OF_TWELVE, 2);
                    case "MI" -> number.apply(TimeField.MINUTE, 2);
                    case "SS" -> number.apply(TimeField.SECOND, 2);
                    case "SSSS", "SSSSS" -> new Digits(TimeField.SECOND_OF_DAY, 5, (char) 0, ordinal);
                    case "MS" -> new Fraction(3);
                    case "US" -> new Fraction(6);
                    case "NS" -> new Fraction(9);
                    case "AM", "PM" ->
                        names(TimeField.HALF_OF_DAY, 0, Stream.of("AM", "PM").map(spelling));
                    case "A.M.", "P.M." ->
                        names(
                                TimeField.HALF_OF_DAY,
                                0,
                                Stream.of("A.M.", "P.M.").map(spelling));
                    case "AD", "BC" ->
                        names(TimeField.ERA, 0, Stream.of("AD", "BC").map(spelling));
                    case "A.D.", "B.C." ->
                        names(TimeField.ERA, 0, Stream.of("A.D.", "B.C.").map(spelling));
                    case "YYYY", "YYY", "YY", "Y" -> number.apply(TimeField.YEAR, name.length());
                    case "Y,YYY" ->
                        throw new QueryException(
                                SqlState.NOT_SUPPORTED, "The field Y,YYY is not supported; write YYYY");
                    case "IYYY", "IYY", "IY", "I" -> number.apply(TimeField.ISO_YEAR, name.length());
                    case "CC" -> number.apply(TimeField.CENTURY, 2);
                    case "MONTH" ->
                        names(
                                TimeField.MONTH,
                                1,
                                english(Month.values(), spelling)
                                        .map(text -> Strings.padEnd(text, padded ? LONGEST_NAME : 0, ' ')));
                    case "MON" ->
                        names(
                                TimeField.MONTH,
                                1,
                                english(Month.values(), spelling).map(text -> text.substring(0, 3)));
                    case "RM" ->
                        names(
                                TimeField.MONTH,
                                1,
                                IntStream.rangeClosed(1, 12)
                                        .mapToObj(Numerals::roman)
                                        .map(spelling)
                                        .map(text -> Strings.padEnd(text, padded ? 4 : 0, ' ')));
                    case "MM" -> number.apply(TimeField.MONTH, 2);
                    case "DAY" ->
                        names(
                                TimeField.ISO_WEEKDAY,
                                1,
                                english(DayOfWeek.values(), spelling)
                                        .map(text -> Strings.padEnd(text, padded ? LONGEST_NAME : 0, ' ')));
                    case "DY" ->
                        names(
                                TimeField.ISO_WEEKDAY,
                                1,
                                english(DayOfWeek.values(), spelling).map(text -> text.substring(0, 3)));
                    case "DDD" -> number.apply(TimeField.DAY_OF_YEAR, 3);
                    case "IDDD" -> number.apply(TimeField.ISO_DAY_OF_YEAR, 3);
                    case "DD" -> number.apply(TimeField.DAY, 2);
                    case "D" -> number.apply(TimeField.WEEKDAY, 1);
                    case "ID" -> number.apply(TimeField.ISO_WEEKDAY, 1);
                    case "IW" -> number.apply(TimeField.ISO_WEEK, 2);
                    case "WW" -> number.apply(TimeField.WEEK_OF_YEAR, 2);
                    case "W" -> number.apply(TimeField.WEEK_OF_MONTH, 1);
                    case "Q" -> number.apply(TimeField.QUARTER, 1);
                    case "J" -> new Digits(TimeField.JULIAN_DAY, 7, (char) 0, ordinal);
                    case "TZ" -> new Zone(new Literal(spelling.apply("UTC")));
                    case "TZH:TZM" -> new Zone(new Literal("+00:00"));
                    case "TZH", "OF" -> new Zone(new Literal("+00"));
                    case "TZM" -> new Literal("00");
                    default -> new Fraction(name.charAt(2) - '0');
                });
    }

    private static List<Part> directives(String pattern) {
        List<Part> parts = new ArrayList<>();
        for (Matcher token = DIRECTIVE.matcher(pattern); token.find(); ) {
            parts.addAll(
                    token.group("field") == null
                            ? List.of(new Literal(token.group()))
                            : directive(token.group("field"), token.group("bare") == null));
        }
        return parts;
    }

    private static List<Part> directive(String letter, boolean padded) {
        char zero = padded ? '0' : 0;
        char space = padded ? ' ' : 0;
        return switch (letter) {
            case "Y" -> List.of(new Digits(TimeField.PROLEPTIC_YEAR, 4, zero, ""));
            case "y" -> templateField("YY", padded, "");
            case "m" -> templateField("MM", padded, "");
            case "d" -> templateField("DD", padded, "");
            case "e" -> List.of(new Digits(TimeField.DAY, 2, space, ""));
            case "k" -> List.of(new Digits(TimeField.HOUR, 2, space, ""));
            case "l" -> List.of(new Digits(TimeField.HOUR_OF_TWELVE, 2, space, ""));
            case "j" -> templateField("DDD", padded, "");
            case "H" -> templateField("HH24", padded, "");
            case "I" -> templateField("HH12", padded, "");
            case "M" -> templateField("MI", padded, "");
            case "S" -> templateField("SS", padded, "");
            case "g" -> List.of(new Fraction(3));
            case "f" -> List.of(new Fraction(6));
            case "n" -> List.of(new Fraction(9));
            case "p" -> templateField("AM", false, "");
            case "B" -> templateField("Month", false, "");
            case "b", "h" -> templateField("Mon", false, "");
            case "A" -> templateField("Day", false, "");
            case "a" -> templateField("Dy", false, "");
            case "u" -> templateField("ID", padded, "");
            case "w" -> List.of(new Digits(TimeField.WEEKDAY_FROM_ZERO, 1, zero, ""));
            case "G" -> templateField("IYYY", padded, "");
            case "V" -> templateField("IW", padded, "");
            case "U" -> List.of(new Digits(TimeField.SUNDAY_WEEK, 2, zero, ""));
            case "W" -> List.of(new Digits(TimeField.MONDAY_WEEK, 2, zero, ""));
            case "s" -> List.of(new Digits(TimeField.UNIX_SECOND, 12, (char) 0, ""));
            case "z" -> templateField("OF", padded, "");
            case "Z" -> templateField("TZ", padded, "");
            case "F", "x" -> directives("%Y-%m-%d");
            case "T", "X" -> directives("%H:%M:%S");
            case "D" -> directives("%m/%d/%y");
            case "R" -> directives("%H:%M");
            case "r" -> directives("%I:%M:%S %p");
            case "c" -> directives("%F %T");
            case "t" -> List.of(new Literal("\t"));
            case "%" -> List.of(new Literal("%"));
            default ->
                throw new QueryException(
                        SqlState.INVALID_ARGUMENT, Excerpt.of("%" + letter) + " is not a format directive");
        };
    }

    private static Names names(TimeField field, int first, Stream<String> names) {
        return new Names(field, first, names.map(Literal::new).toList());
    }

    private static Stream<String> english(Enum<?>[] constants, UnaryOperator<String> spelling) {
        return Arrays.stream(constants)
                .map(Enum::name)
                .map(name -> spelling.apply(name.charAt(0) + Ascii.toLowerCase(name.substring(1))));
    }

    private static String checkLength(String pattern) {
        if (pattern.length() > LONGEST_PATTERN) {
            throw new QueryException(SqlState.OVER_LIMIT, "A format has more than " + LONGEST_PATTERN + " characters");
        }
        return pattern;
    }
}
