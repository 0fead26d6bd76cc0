package org.legacyfmt.function;

import static java.math.RoundingMode.HALF_UP;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Kernel;

/**
 * Decimal arithmetic whose results may outgrow a long, on unscaled values. Operands that are longs are multiplied and
 * divided in 128 bits, and a {@code BigInteger} is made only for a result that needs it.
 */
final class WideDecimals implements Kernel {
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private final String operator;
    private final DataType type;
    private final BigInteger bound;
    private final boolean holdsAnyProduct;
    private final BigInteger factor;
    private final int shift;
    private final long power;
    private final Flattener flattener = new Flattener(2);
    private final ByteBuffer scratch = ByteBuffer.allocate(2 * Long.BYTES);

    /** For a division, the dividend is first shifted left by so many decimal digits. */
    WideDecimals(String operator, DataType type, int shift) {
        this.operator = operator;
        this.type = type;
        this.bound = BigInteger.TEN.pow(type.precision());
        this.holdsAnyProduct = type.precision() >= DataType.MAX_DECIMAL_PRECISION;
        this.shift = shift;
        this.power = LongMath.saturatedPow(10, shift);
        this.factor = BigInteger.TEN.pow(shift);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        FlatVector[] sides = flattener.flatten(arguments);
        boolean divides = operator.equals("/");
        boolean isIn128Bits = (divides ? shift <= Casts.MAX_LONG_DIGITS : operator.equals("*"))
                && sides[0] instanceof LongVector
                && sides[1] instanceof LongVector;
        VectorBuilder results = new VectorBuilder(type, size);
        for (int row = 0; row < size; row++) {
            if (sides[0].isNull(row) || sides[1].isNull(row)) {
                results.appendNull();
            } else if (!isIn128Bits) {
                append(results, compute(Values.units(sides[0], row), Values.units(sides[1], row)));
            } else {
                long left = ((LongVector) sides[0]).values()[row];
                long right = ((LongVector) sides[1]).values()[row];
                if (divides) {
                    appendQuotient(results, left, right);
                } else {
                    append(results, Math.multiplyHigh(left, right), left * right);
                }
            }
        }
        return results.build();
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
    private void appendQuotient(VectorBuilder results, long left, long right) {
        if (right == 0 || left == Long.MIN_VALUE || right == Long.MIN_VALUE) {
            append(results, compute(BigInteger.valueOf(left), BigInteger.valueOf(right)));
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
        if ((left ^ right) < 0) {
            append(results, ~quotientHigh + (quotientLow == 0 ? 1 : 0), -quotientLow);
        } else {
            append(results, quotientHigh, quotientLow);
        }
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

    private void append(VectorBuilder results, long high, long low) {
        if (high == low >> (Long.SIZE - 1) && type.precision() > Casts.MAX_LONG_DIGITS) {
            results.appendLong(low);
            return;
        }
        BigInteger units =
                new BigInteger(scratch.putLong(0, high).putLong(Long.BYTES, low).array());
        if (holdsAnyProduct) {
            results.appendUnits(units);
        } else {
            append(results, units);
        }
    }

    private void append(VectorBuilder results, BigInteger units) {
        if (units.bitLength() >= bound.bitLength() - 1 && units.abs().compareTo(bound) >= 0) {
            throw Calls.outOfRange(operator, type, null);
        }
        results.appendUnits(units);
    }
}
