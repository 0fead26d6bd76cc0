package org.legacyfmt.jdbc.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.jdbc.common.SqlErrors;

/** Boxed values as numbers and booleans. An integer class drops a fraction, but no class takes a value too large. */
public final class NumberConversions {
    /** More digits than any double has before its point. Text can claim any exponent, and expanding one takes time. */
    private static final int MAX_DIGITS = 1000;

    private NumberConversions() {}

    public static boolean toBoolean(DataType type, Object value) throws SQLException {
        if (value instanceof Boolean truth) {
            return truth;
        }
        if (value instanceof String) {
            return (Boolean) SqlErrors.call(() -> Casts.convert(type, DataType.BOOLEAN, value));
        }
        return value instanceof Double number
                ? number != 0
                : toDecimal(type, value, "boolean").signum() != 0;
    }

    /** Converts to an integer class, which {@code target} names and {@code max} bounds. */
    public static long toInteger(DataType type, Object value, long max, String target) throws SQLException {
        BigInteger whole = toBigInteger(type, value, target);
        if (whole.bitLength() > Long.bitCount(max)) {
            throw ConversionErrors.outOfRange(type, value, target);
        }
        return whole.longValue();
    }

    public static double toDouble(DataType type, Object value) throws SQLException {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        if (value instanceof String) {
            return (Double) SqlErrors.call(() -> Casts.convert(type, DataType.DOUBLE, value));
        }
        return toDecimal(type, value, "double").doubleValue();
    }

    public static float toFloat(DataType type, Object value) throws SQLException {
        double wide = toDouble(type, value);
        if (Float.isInfinite((float) wide) && Double.isFinite(wide)) {
            throw ConversionErrors.outOfRange(type, value, "float");
        }
        return (float) wide;
    }

    public static BigDecimal toDecimal(DataType type, Object value) throws SQLException {
        return toDecimal(type, value, "BigDecimal");
    }

    static BigInteger toBigInteger(DataType type, Object value, String target) throws SQLException {
        // The shortest digits of a large double are not its value.
        BigDecimal number = value instanceof Double exact && Double.isFinite(exact)
                ? new BigDecimal(exact)
                : toDecimal(type, value, target);
        return number.toBigInteger();
    }

    private static BigDecimal toDecimal(DataType type, Object value, String target) throws SQLException {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        if (value instanceof Long integer) {
            return BigDecimal.valueOf(integer);
        }
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        if (value instanceof Double number) {
            if (!Double.isFinite(number)) {
                throw ConversionErrors.outOfRange(type, value, target);
            }
            return new BigDecimal(ValueText.format(type, value));
        }
        if (value instanceof String text) {
            return parse(type, text, target);
        }
        throw ConversionErrors.noConversion(type, target);
    }

    private static BigDecimal parse(DataType type, String text, String target) throws SQLException {
        String digits = text.strip();
        if (digits.length() > MAX_DIGITS) {
            throw ConversionErrors.malformed(type, text, target);
        }
        BigDecimal number;
        try {
            number = new BigDecimal(digits);
        } catch (NumberFormatException e) {
            throw ConversionErrors.malformed(type, text, target);
        }
        if (Math.abs((long) number.scale()) > MAX_DIGITS) {
            throw ConversionErrors.outOfRange(type, text, target);
        }
        return number;
    }
}
