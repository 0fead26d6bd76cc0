package org.legacyfmt.function;

import static java.math.RoundingMode.HALF_UP;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Kernel;

/**
 * Decimal arithmetic whose results may outgrow a long, on unscaled values. Operands that are longs are multiplied and
 * divided in 128 bits, and the results stay unboxed.
 */
final class WideDecimals implements Kernel {
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private final String operator;
    private final DataType type;
    private final BigInteger bound;
    private final long boundHigh;
    private final long boundLow;
    private final BigInteger factor;
    private final int shift;
    private final long power;
    private final Flattener flattener = new Flattener(2);

    /** For a division, the dividend is first shifted left by so many decimal digits. */
    WideDecimals(String operator, DataType type, int shift) {
        this.operator = operator;
        this.type = type;
        this.bound = BigInteger.TEN.pow(type.precision());
        // No result in 128 bits reaches 10^38, so that stands for any greater bound.
        BigInteger wideBound = BigInteger.TEN.pow(Math.min(type.precision(), DataType.MAX_DECIMAL_PRECISION));
        this.boundHigh = wideBound.shiftRight(Long.SIZE).longValue();
        this.boundLow = wideBound.longValue();
        this.shift = shift;
        this.power = LongMath.saturatedPow(10, shift);
        this.factor = BigInteger.TEN.pow(shift);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        FlatVector[] sides = flattener.flatten(arguments);
        if ((operator.equals("/") ? shift <= Casts.MAX_LONG_DIGITS : operator.equals("*"))
                && sides[0] instanceof LongVector left
                && sides[1] instanceof LongVector right) {
            return applyIn128Bits(left, right, size);
        }
        VectorBuilder results = new VectorBuilder(type, size);
        for (int row = 0; row < size; row++) {
            if (sides[0].isNull(row) || sides[1].isNull(row)) {
                results.appendNull();
            } else {
                append(results, compute(Values.units(sides[0], row), Values.units(sides[1], row)));
            }
        }
        return results.build();
    }

    private Vector applyIn128Bits(LongVector left, LongVector right, int size) {
        boolean divides = operator.equals("/");
        boolean[] nulls = left.mayHaveNulls() || right.mayHaveNulls() ? new boolean[size] : null;
        long[] high = new long[size];
        long[] low = new long[size];
        for (int row = 0; row < size; row++) {
            if (nulls != null && (left.isNull(row) || right.isNull(row))) {
                nulls[row] = true;
            } else if (divides) {
                divide(left.values()[row], right.values()[row], high, low, row);
            } else {
                high[row] = Math.multiplyHigh(left.values()[row], right.values()[row]);
                low[row] = left.values()[row] * right.values()[row];
            }
        }
        long excess = 0;
        for (int row = 0; row < size; row++) {
            checkRange(high[row], low[row]);
            excess |= high[row] ^ (low[row] >> (Long.SIZE - 1));
        }
        return excess == 0
                ? new LongVector(low, nulls, size)
                : new ObjectVector(new ObjectVector.Halves(high, low), nulls, size);
    }

    private BigInteger compute(BigInteger left, BigInteger right) {
        return switch (operator) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" ->
                new BigDecimal(left.multiply(factor))
                        .divide(Arithmetic.divisor(new BigDecimal(right)), 0, HALF_UP)
                        .unscaledValue();
            default ->
                new BigDecimal(left)
                        .remainder(Arithmetic.divisor(new BigDecimal(right)))
                        .toBigInteger();
        };
    }

    /** Adding half the divisor first rounds halves away from zero. */
    private void divide(long left, long right, long[] highs, long[] lows, int row) {
        if (right == 0 || left == Long.MIN_VALUE || right == Long.MIN_VALUE) {
            BigInteger quotient = compute(BigInteger.valueOf(left), BigInteger.valueOf(right));
            highs[row] = quotient.shiftRight(Long.SIZE).longValue();
            lows[row] = quotient.longValue();
            return;
        }
        long divisor = Math.abs(right);

        // Long division: the whole part first, which leaves a remainder that mostly has room for the fraction's digits.
        long whole = Math.abs(left) / divisor;
        long remainder = Math.abs(left) - whole * divisor;
        long low = remainder * power + divisor / 2;
        long high = Math.multiplyHigh(remainder, power) + (Long.compareUnsigned(low, divisor / 2) < 0 ? 1 : 0);
        long fraction = divideUnsigned(high, low, divisor);
        long quotientLow = whole * power + fraction;
        long quotientHigh = Math.multiplyHigh(whole, power) + (Long.compareUnsigned(quotientLow, fraction) < 0 ? 1 : 0);
        boolean isNegative = (left ^ right) < 0;
        highs[row] = isNegative ? negatedHigh(quotientHigh, quotientLow) : quotientHigh;
        lows[row] = isNegative ? -quotientLow : quotientLow;
    }

    private static long negatedHigh(long high, long low) {
        return ~high + (low == 0 ? 1 : 0);
    }

    /** Knuth's algorithm D on digits of 32 bits. The high half is below the divisor, so the quotient has 64 bits. */
    private static long divideUnsigned(long high, long low, long divisor) {
        if (high == 0 && low >= 0) {
            return low / divisor;
        }
        int zeros = Long.numberOfLeadingZeros(divisor);
        long normalised = divisor << zeros;
        long top = (high << zeros) | (low >>> (Long.SIZE - zeros));
        long rest = low << zeros;
        long first = quotientDigit(top, rest >>> Integer.SIZE, normalised);
        long remainder = ((top << Integer.SIZE) | (rest >>> Integer.SIZE)) - first * normalised;
        return (first << Integer.SIZE) | quotientDigit(remainder, rest & LOW_HALF, normalised);
    }

    private static long quotientDigit(long top, long next, long divisor) {
        long divisorHigh = divisor >>> Integer.SIZE;
        long digit = Long.divideUnsigned(top, divisorHigh);
        long remainder = top - digit * divisorHigh;
        while (remainder <= LOW_HALF
                && (digit > LOW_HALF
                        || Long.compareUnsigned(digit * (divisor & LOW_HALF), (remainder << Integer.SIZE) | next)
                                > 0)) {
            digit--;
            remainder += divisorHigh;
        }
        return digit;
    }

    private void checkRange(long high, long low) {
        long magnitudeHigh = high < 0 ? negatedHigh(high, low) : high;
        if (magnitudeHigh > boundHigh
                || (magnitudeHigh == boundHigh && Long.compareUnsigned(high < 0 ? -low : low, boundLow) >= 0)) {
            throw Calls.outOfRange(operator, type, null);
        }
    }

    private void append(VectorBuilder results, BigInteger units) {
        if (units.bitLength() >= bound.bitLength() - 1 && units.abs().compareTo(bound) >= 0) {
            throw Calls.outOfRange(operator, type, null);
        }
        results.appendUnits(units);
    }
}
