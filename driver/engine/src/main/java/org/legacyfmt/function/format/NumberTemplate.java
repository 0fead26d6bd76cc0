package org.legacyfmt.function.format;

import static java.math.RoundingMode.HALF_UP;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/**
 * A number format of PostgreSQL's {@code to_char} and {@code to_number}, such as {@code FM$999,990.00}, in the C
 * locale.
 */
final class NumberTemplate {
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"?|\\\\(?<quote>\")|(?<code>(?i:FM|MI|PL|SG|PR|RN|TH|EEEE|[90.,DGSLVBC]))|.",
            Pattern.DOTALL);
    private static final ImmutableSet<String> SIGNS = ImmutableSet.of("S", "MI", "SG", "PR");
    private static final int MAX_PLACES = 200;
    private static final int ROMAN_WIDTH = 15;
    private static final int LARGEST_ROMAN = 3999;

    /** A code in upper case, with {@code .} for D and {@code ,} for G, or no code for literal text. */
    private record Token(String code, String text) {
        boolean isDigit() {
            return code.equals("9") || code.equals("0");
        }
    }

    private final String pattern;
    private final List<Token> tokens = new ArrayList<>();
    private final Set<String> codes = new HashSet<>();

    /** The places before the point, with those after V; those after the point; and those after V alone. */
    private int whole;

    private int fraction;
    private int shift;

    /** The first place that shows a leading zero, and the number of places that show a trailing one. */
    private int firstZero = Integer.MAX_VALUE;

    private int lastZero;
    private boolean signTrails;

    NumberTemplate(String pattern) {
        this.pattern = pattern;
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            if (token.group("code") != null) {
                add(new Token(
                        Ascii.toUpperCase(token.group())
                                .replaceFirst("^D$", ".")
                                .replaceFirst("^G$", ","),
                        token.group()));
            } else {
                tokens.add(new Token(
                        "",
                        token.group("quoted") != null
                                ? token.group("quoted").replaceAll("\\\\(.)", "$1")
                                : token.group("quote") != null ? "\"" : token.group()));
            }
        }
    }

    /** The type of what it reads. */
    DataType type() {
        return DataType.decimal(Math.max(DataType.MAX_DECIMAL_PRECISION, whole + fraction), fraction + shift);
    }

    /** A number that is too large shows as {@code ###}. */
    String write(BigDecimal number) {
        if (codes.contains("RN")) {
            return roman(number.setScale(0, HALF_UP));
        }
        if (codes.contains("EEEE")) {
            return (number.signum() < 0 ? "" : " ")
                    + String.format(Locale.ROOT, "%." + fraction + "e", number.stripTrailingZeros());
        }
        BigDecimal rounded = number.movePointRight(shift).setScale(fraction, HALF_UP);
        String digits = rounded.abs().toPlainString().replace(".", "");
        return new Writer(
                        digits.length() > whole + fraction ? "#".repeat(whole + fraction) : digits,
                        rounded.signum() < 0)
                .write();
    }

    /**
     * Each place of the format takes one character of the text, and what is not a digit, a point or a sign is skipped.
     */
    BigDecimal read(String text) {
        StringBuilder digits = new StringBuilder();
        boolean isNegative = false;
        int position = 0;
        for (Token token : tokens) {
            boolean isPlace = token.isDigit() || token.code().equals(".");
            position += isPlace && text.startsWith(" ", position) ? 1 : 0;
            if (isPlace && digits.isEmpty() && position < text.length() && "+-<".indexOf(text.charAt(position)) >= 0) {
                isNegative |= text.charAt(position++) != '+';
            }
            if (position >= text.length()) {
                break;
            }
            char next = text.charAt(position);
            boolean isDigit = next >= '0' && next <= '9';
            if (isPlace) {
                int point = digits.indexOf(".");
                if (isDigit
                        ? point < 0 || digits.length() - point <= fraction
                        : next == '.' && point < 0 && codes.contains(".")) {
                    digits.append(next);
                }
                isNegative |= next == '-' && codes.stream().anyMatch(SIGNS::contains);
                position++;
            } else if (token.code().isEmpty()) {
                position += token.text().length();
            } else if (token.code().equals(",")
                    ? next == ','
                    : !token.code().equals("FM") && !isDigit && next != '.' && next != ',') {
                isNegative |= next == '-';
                position += token.code().equals("TH") ? 2 : 1;
            }
        }
        if (digits.chars().noneMatch(Character::isDigit)) {
            throw new QueryException(
                    SqlState.INVALID_CAST, Excerpt.of(text) + " is not a number in the format " + Excerpt.of(pattern));
        }
        BigDecimal number = new BigDecimal(digits.toString()).movePointLeft(shift);
        return isNegative ? number.negate() : number;
    }

    /** Writes NaN, or an infinity, which is too large for any format. */
    String writeNonFinite(double number) {
        return Double.isNaN(number)
                ? Strings.padStart("NaN", codes.contains("FM") ? 0 : whole + 1, ' ')
                : new Writer("#".repeat(whole + fraction), number < 0).write();
    }

    private void add(Token token) {
        boolean repeats = !codes.add(token.code());
        if ((repeats && (token.code().equals(".") || token.code().equals("S")))
                || (codes.contains("V") && codes.contains("."))
                || whole + fraction > MAX_PLACES) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, Excerpt.of(pattern) + " is not a number format");
        }
        tokens.add(token);
        if (token.isDigit()) {
            boolean isZero = token.code().equals("0");
            firstZero = isZero && !codes.contains(".") ? Math.min(firstZero, whole) : firstZero;
            fraction += codes.contains(".") ? 1 : 0;
            whole += codes.contains(".") ? 0 : 1;
            shift += codes.contains("V") ? 1 : 0;
            lastZero = isZero ? whole + fraction : lastZero;
        }
        signTrails = token.code().equals("S")
                ? whole > 0 || codes.contains(".")
                : signTrails && !(token.isDigit() && !codes.contains("."));
    }

    private String roman(BigDecimal number) {
        boolean fits = number.signum() > 0 && number.compareTo(BigDecimal.valueOf(LARGEST_ROMAN)) <= 0;
        String letters = fits ? Numerals.roman(number.intValue()) : "#".repeat(ROMAN_WIDTH);
        return Strings.padStart(
                pattern.contains("rn") ? Ascii.toLowerCase(letters) : letters,
                codes.contains("FM") ? 0 : ROMAN_WIDTH,
                ' ');
    }

    /** Writes one number. Its sign stands right before its first digit, unless the format gives it a place. */
    private final class Writer {
        private final String digits;
        private final boolean isNegative;
        private final String blank = codes.contains("FM") ? "" : " ";
        private final StringBuilder text = new StringBuilder();
        private final int blankPlaces;

        /** The number of places up to the last that is written. */
        private final int end;

        private int place;
        private boolean hasStarted;

        Writer(String digits, boolean isNegative) {
            this.digits = Strings.padStart(digits, whole + fraction, '0');
            this.isNegative = isNegative;
            this.end = codes.contains("FM")
                    ? Ints.max(whole, lastZero, CharMatcher.isNot('0').lastIndexIn(this.digits) + 1)
                    : whole + fraction;
            boolean dropsLoneZero =
                    fraction > 0 && digits.length() == fraction + 1 && digits.startsWith("0") && end > whole;
            this.blankPlaces = Math.min(firstZero, whole + fraction - digits.length() + (dropsLoneZero ? 1 : 0));
        }

        String write() {
            for (Token token : tokens) {
                switch (token.code()) {
                    case "9", "0" -> writePlace();
                    case "." -> {
                        start();
                        text.append(fraction > 0 ? "." : "");
                        closeIfDone();
                    }
                    case "," -> text.append(hasStarted ? "," : blank);
                    case "MI" -> text.append(isNegative ? "-" : blank);
                    case "PL" -> text.append(isNegative ? blank : "+");
                    case "SG" -> text.append(isNegative ? "-" : "+");
                    case "L" -> text.append(' ');
                    case "TH" ->
                        text.append(
                                isNegative || codes.contains(".") || digits.isEmpty() || digits.startsWith("#")
                                        ? ""
                                        : Numerals.ordinalSuffix(
                                                Long.parseLong(digits.substring(Math.max(0, digits.length() - 2))),
                                                token.text()));
                    case "" -> text.append(token.text());
                    default -> {}
                }
            }
            return text.toString();
        }

        private void writePlace() {
            if (place < blankPlaces) {
                text.append(blank);
            } else if (place < end) {
                start();
                text.append(digits.charAt(place));
            }
            place++;
            if (place > whole || !codes.contains(".")) {
                closeIfDone();
            }
        }

        private void start() {
            if (!hasStarted && !signTrails && !codes.contains("MI") && !codes.contains("SG")) {
                text.append(isNegative ? (codes.contains("PR") ? "<" : "-") : codes.contains("S") ? "+" : blank);
            }
            hasStarted = true;
        }

        private void closeIfDone() {
            if (place == end && signTrails) {
                text.append(isNegative ? '-' : '+');
            } else if (place == end && codes.contains("PR")) {
                text.append(isNegative ? ">" : blank);
            }
        }
    }
}
