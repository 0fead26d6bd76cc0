package org.legacyfmt.function.scalar;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** The plain number formats of PostgreSQL's {@code to_char}, such as {@code FM$999,990.00}. */
final class NumberPattern {
    private static final Pattern FORM = Pattern.compile(
            "(?<bare>FM)?(?<prefix>[$]?)(?<signed>S)?(?<whole>[90,G]{0,99})([.D](?<fraction>[90]{0,99}))?(?<suffix>[ %]{0,9})",
            Pattern.CASE_INSENSITIVE);
    private static final CharMatcher DIGIT = CharMatcher.anyOf("90");

    private final Matcher parts;

    NumberPattern(String pattern) {
        parts = FORM.matcher(pattern);
        if (!parts.matches()) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "A number format is made of FM $ S 9 0 , G . D and %, in that order: " + Excerpt.of(pattern));
        }
    }

    /** A number that is too large for the format is an error, where PostgreSQL prints {@code ###}. */
    String format(BigDecimal number) {
        boolean bare = parts.group("bare") != null;
        String whole = parts.group("whole");
        String fraction = Strings.nullToEmpty(parts.group("fraction"));
        BigDecimal rounded = number.setScale(fraction.length(), RoundingMode.HALF_UP);
        String all = Strings.padStart(rounded.unscaledValue().abs().toString(), fraction.length(), '0');
        String digits = all.substring(0, all.length() - fraction.length());
        if (digits.length() > DIGIT.countIn(whole)) {
            throw new QueryException(
                    SqlState.NUMBER_OUT_OF_RANGE, number.toPlainString() + " does not fit the format " + parts.group());
        }
        String sign = rounded.signum() < 0 ? "-" : parts.group("signed") != null ? "+" : "";
        StringBuilder text = new StringBuilder(parts.group("prefix"));
        text.append(Strings.padStart(sign + group(digits, whole), bare ? 0 : whole.length() + 1, ' '));
        if (parts.group("fraction") != null) {
            String decimals = all.substring(digits.length());
            int kept =
                    Math.max(fraction.lastIndexOf('0'), CharMatcher.isNot('0').lastIndexIn(decimals));
            text.append('.').append(bare ? decimals.substring(0, kept + 1) : decimals);
        }
        return text + parts.group("suffix");
    }

    private static String group(String digits, String places) {
        int firstZero = places.contains("0") ? places.indexOf('0') : places.length();
        StringBuilder reversed = new StringBuilder();
        int left = digits.length();
        for (int place = places.length() - 1; place >= 0 && (left > 0 || place >= firstZero); place--) {
            if (DIGIT.matches(places.charAt(place))) {
                reversed.append(left > 0 ? digits.charAt(--left) : '0');
            } else {
                reversed.append(',');
            }
        }
        return reversed.reverse().toString();
    }
}
