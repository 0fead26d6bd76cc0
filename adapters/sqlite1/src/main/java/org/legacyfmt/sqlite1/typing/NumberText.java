package org.legacyfmt.sqlite1.typing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;

/** Reads numbers, one after another, without allocating for the usual ones. */
final class NumberText {
    private static final int MAX_LENGTH = 1000;
    private static final int MAX_EXPONENT = 9999;
    private static final int LONG_DIGITS = 18;
    private static final int DOUBLE_DIGITS = 15;

    private static final long[] LONG_POWERS = new long[LONG_DIGITS + 1];
    /** Those that a double holds exactly. */
    private static final double[] DOUBLE_POWERS = new double[23];

    static {
        for (int i = 0; i < LONG_POWERS.length; i++) {
            LONG_POWERS[i] = i == 0 ? 1 : 10 * LONG_POWERS[i - 1];
        }
        for (int i = 0; i < DOUBLE_POWERS.length; i++) {
            DOUBLE_POWERS[i] = i == 0 ? 1 : 10 * DOUBLE_POWERS[i - 1];
        }
    }

    private byte[] bytes = {};
    private int start;
    private int position;
    private boolean negative;
    private boolean plainInteger;

    // The number is significand * 10^exponent. The significand has so many digits, and ends in no zero of the fraction.
    private long significand;
    private int digits;
    private int exponent;

    /** Reads a value that a zero byte ends. It is no number if a leading zero would be lost, as from {@code 007}. */
    boolean parse(byte[] text, int valueStart) {
        bytes = text;
        start = valueStart;
        negative = text[start] == '-';
        int first = negative || text[start] == '+' ? start + 1 : start;
        position = first;
        significand = 0;
        int whole = readDigits();
        if (whole > 1 && text[first] == '0') {
            return false;
        }
        plainInteger = text[position] == 0 && (negative ? text[first] != '0' : first == start);
        int fraction = 0;
        if (text[position] == '.') {
            position++;
            fraction = readDigits();
        }
        if (whole + fraction == 0) {
            return false;
        }
        if (text[position] != 0 || whole + fraction > LONG_DIGITS) {
            return parseUnusual();
        }
        for (int last = position - 1; fraction > 0 && text[last] == '0'; last--) {
            significand /= 10;
            fraction--;
        }
        exponent = -fraction;
        digits = whole > 0 && text[first] != '0' ? whole + fraction : countDigits(significand);
        return true;
    }

    /** Whether the text is spelled as {@link Long#toString(long)} would. */
    boolean isPlainInteger() {
        return plainInteger;
    }

    int wholeDigits() {
        return Math.max(0, digits + exponent);
    }

    int fractionDigits() {
        return Math.max(0, -exponent);
    }

    /** Whether {@link #units} can give it. */
    boolean isSmall(int scale) {
        return digits + exponent + scale <= LONG_DIGITS && exponent + scale <= LONG_DIGITS;
    }

    /** The number in units of {@code 10^-scale}, which must be fine enough. */
    long units(int scale) {
        long units = significand * LONG_POWERS[exponent + scale];
        return negative ? -units : units;
    }

    BigDecimal toBigDecimal() {
        return digits == 0 ? BigDecimal.ZERO : new BigDecimal(text());
    }

    double toDouble() {
        if (!isExactInDoubles()) {
            return Double.parseDouble(text());
        }
        double exact = (double) significand;
        double value = exponent < 0 ? exact / DOUBLE_POWERS[-exponent] : exact * DOUBLE_POWERS[exponent];
        return negative ? -value : value;
    }

    /** Whether the nearest double shows as this same number. */
    boolean survivesAsDouble() {
        if (isExactInDoubles()) {
            return true;
        }
        double value = toDouble();
        if (digits <= DOUBLE_DIGITS && Math.abs(value) >= Double.MIN_NORMAL) {
            return Double.isFinite(value);
        }
        return Double.isFinite(value)
                && new BigDecimal(ValueText.format(DataType.DOUBLE, value)).compareTo(toBigDecimal()) == 0;
    }

    /** One operation on two exact doubles is rounded correctly. */
    private boolean isExactInDoubles() {
        return digits <= DOUBLE_DIGITS && Math.abs(exponent) < DOUBLE_POWERS.length;
    }

    /** The significand may overflow here, and is then not used. */
    private int readDigits() {
        int first = position;
        int end = first;
        long value = significand;
        for (int digit = bytes[end] - '0'; digit >= 0 && digit <= 9; digit = bytes[++end] - '0') {
            value = value * 10 + digit;
        }
        significand = value;
        position = end;
        return end - first;
    }

    private static int countDigits(long value) {
        return value == 0 ? 0 : LongMath.log10(value, RoundingMode.FLOOR) + 1;
    }

    /** Ends a number that has an exponent, or more digits than a long holds. */
    private boolean parseUnusual() {
        if (!skipExponent() || bytes[position] != 0 || position - start > MAX_LENGTH) {
            return false;
        }
        BigDecimal number = new BigDecimal(text()).stripTrailingZeros();
        significand = number.unscaledValue().abs().longValue();
        digits = number.signum() == 0 ? 0 : number.precision();
        exponent = -number.scale();
        return true;
    }

    private boolean skipExponent() {
        if (bytes[position] != 'e' && bytes[position] != 'E') {
            return true;
        }
        position++;
        if (bytes[position] == '-' || bytes[position] == '+') {
            position++;
        }
        int first = position;
        int written = 0;
        while (bytes[position] >= '0' && bytes[position] <= '9' && written <= MAX_EXPONENT) {
            written = written * 10 + bytes[position++] - '0';
        }
        return position > first && written <= MAX_EXPONENT;
    }

    private String text() {
        return new String(bytes, start, position - start, US_ASCII);
    }
}
