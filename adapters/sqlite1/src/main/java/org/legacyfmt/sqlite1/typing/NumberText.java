package org.legacyfmt.sqlite1.typing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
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

    // The number is significand * 10^exponent, with no zeros at either end of the significand's digits.
    private long significand;
    private int digits;
    private int exponent;
    private int trailingZeros;

    /** Reads a value that a zero byte ends. It is no number if a leading zero would be lost, as from {@code 007}. */
    boolean parse(byte[] text, int valueStart) {
        bytes = text;
        start = valueStart;
        negative = text[start] == '-';
        int first = negative || text[start] == '+' ? start + 1 : start;
        position = first;
        significand = 0;
        digits = 0;
        trailingZeros = 0;
        int whole = readDigits();
        if (whole > 1 && text[first] == '0') {
            return false;
        }
        plainInteger = text[position] == 0 && (negative ? digits > 0 : first == start);
        int fraction = 0;
        if (text[position] == '.') {
            position++;
            fraction = readDigits();
        }
        exponent = trailingZeros - fraction;
        if (whole + fraction == 0 || !readExponent()) {
            return false;
        }
        if (digits == 0) {
            exponent = 0;
        }
        return text[position] == 0 && position - start <= MAX_LENGTH;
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

    private int readDigits() {
        int first = position;
        for (int digit = bytes[position] - '0'; digit >= 0 && digit <= 9; digit = bytes[++position] - '0') {
            if (digit != 0) {
                digits += trailingZeros + 1;
                if (digits <= LONG_DIGITS) {
                    significand = significand * LONG_POWERS[trailingZeros + 1] + digit;
                }
                trailingZeros = 0;
            } else if (digits > 0) {
                trailingZeros++;
            }
        }
        return position - first;
    }

    private boolean readExponent() {
        if (bytes[position] != 'e' && bytes[position] != 'E') {
            return true;
        }
        boolean below = bytes[++position] == '-';
        if (below || bytes[position] == '+') {
            position++;
        }
        int first = position;
        int written = 0;
        while (bytes[position] >= '0' && bytes[position] <= '9' && written <= MAX_EXPONENT) {
            written = written * 10 + bytes[position++] - '0';
        }
        exponent += below ? -written : written;
        return position > first && written <= MAX_EXPONENT;
    }

    private String text() {
        return new String(bytes, start, position - start, US_ASCII);
    }
}
