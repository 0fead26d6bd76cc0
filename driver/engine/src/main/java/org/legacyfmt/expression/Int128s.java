package org.legacyfmt.expression;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;

/**
 * The units of a batch of decimals, in 128 bits of two's complement, and arithmetic on them in place. Magnitudes stay within
 * 2^126, so that a sum cannot overflow. An operation returns false if it gives up, and the values are then meaningless.
 */
public final class Int128s {
    private static final int MAX_BITS = 126;
    private static final int SIGN_SHIFT = Long.SIZE - 1;
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private final Buffers highBuffers = new Buffers();
    private final Buffers lowBuffers = new Buffers();
    private long[] high = {};
    private long[] low = {};
    private int size;

    /** What every mode but half-even adds to a magnitude before it truncates. */
    public static long bias(long divisor, RoundingMode mode, boolean isNegative) {
        return mode == RoundingMode.HALF_UP
                ? divisor / 2
                : mode == (isNegative ? RoundingMode.FLOOR : RoundingMode.CEILING) ? divisor - 1 : 0;
    }

    /** Takes a vector's values. Rows that are to be skipped, its NULLs among them, become 1, on which nothing fails. */
    public boolean load(FlatVector units, boolean @Nullable [] skipped, int rows) {
        resize(rows);
        boolean fits = true;
        if (units instanceof LongVector longs) {
            System.arraycopy(longs.values(), 0, low, 0, size);
            extendSigns();
        } else {
            fits = loadWide((ObjectVector) units);
        }
        for (int row = 0; skipped != null && row < size; row++) {
            high[row] = skipped[row] ? 0 : high[row];
            low[row] = skipped[row] ? 1 : low[row];
        }
        return fits;
    }

    public Int128s fill(long value, int rows) {
        resize(rows);
        Arrays.fill(low, 0, size, value);
        extendSigns();
        return this;
    }

    public int size() {
        return size;
    }

    public void negate() {
        for (int row = 0; row < size; row++) {
            negateIf(-1, row);
        }
    }

    public boolean add(Int128s other) {
        for (int row = 0; row < size; row++) {
            long sum = low[row] + other.low[row];
            high[row] += other.high[row] + carry(low[row], other.low[row], sum);
            low[row] = sum;
        }
        return bitLength() <= MAX_BITS;
    }

    public boolean multiply(Int128s other) {
        if (bitLength() + other.bitLength() > MAX_BITS) {
            return false;
        }
        for (int row = 0; row < size; row++) {
            long left = low[row];
            long right = other.low[row];
            // Read as signed, a low half with its top bit set is 2^64 too small.
            high[row] = Math.multiplyHigh(left, right)
                    + (high[row] + (left >>> SIGN_SHIFT)) * right
                    + (other.high[row] + (right >>> SIGN_SHIFT)) * left;
            low[row] = left * right;
        }
        return true;
    }

    /** Gives up on a divisor that is zero or wider than a long. The mode is any but half-even. */
    public boolean divide(Int128s divisors, RoundingMode mode) {
        if (divisors.bitLength() >= Long.SIZE) {
            return false;
        }
        for (int row = 0; row < size; row++) {
            long divisor = Math.abs(divisors.low[row]);
            if (divisor <= 0) {
                return false;
            }
            long sign = (high[row] ^ divisors.low[row]) >> SIGN_SHIFT;
            negateIf(high[row] >> SIGN_SHIFT, row);
            divideMagnitude(row, divisor, bias(divisor, mode, sign != 0));
            negateIf(sign, row);
        }
        return true;
    }

    /** The bits of the widest value without its sign, as {@link BigInteger#bitLength} counts them. */
    int bitLength() {
        long highs = 0;
        long lows = 0;
        for (int row = 0; row < size; row++) {
            long sign = high[row] >> SIGN_SHIFT;
            highs |= high[row] ^ sign;
            lows |= low[row] ^ sign;
        }
        return highs == 0
                ? Long.SIZE - Long.numberOfLeadingZeros(lows)
                : 2 * Long.SIZE - Long.numberOfLeadingZeros(highs);
    }

    /** Views of its arrays, which the next batch overwrites. */
    ObjectVector.Halves halves() {
        return new ObjectVector.Halves(high, low);
    }

    private void resize(int rows) {
        size = rows;
        high = highBuffers.longs(rows);
        low = lowBuffers.longs(rows);
    }

    private void extendSigns() {
        for (int row = 0; row < size; row++) {
            high[row] = low[row] >> SIGN_SHIFT;
        }
    }

    private boolean loadWide(ObjectVector units) {
        ObjectVector.Halves halves = units.halves();
        if (halves != null) {
            System.arraycopy(halves.high(), 0, high, 0, size);
            System.arraycopy(halves.low(), 0, low, 0, size);
            return true;
        }
        for (int row = 0; row < size; row++) {
            BigInteger value = units.isNull(row) ? BigInteger.ONE : (BigInteger) units.get(row);
            if (value.bitLength() > MAX_BITS) {
                return false;
            }
            high[row] = value.shiftRight(Long.SIZE).longValue();
            low[row] = value.longValue();
        }
        return true;
    }

    /** The mask is -1 to negate the row, or 0. */
    private void negateIf(long mask, int row) {
        long flipped = low[row] ^ mask;
        low[row] = flipped - mask;
        high[row] = (high[row] ^ mask) + ((flipped & ~low[row]) >>> SIGN_SHIFT);
    }

    private void divideMagnitude(int row, long divisor, long bias) {
        long biasedLow = low[row] + bias;
        long biasedHigh = high[row] + carry(low[row], bias, biasedLow);
        long quotient = biasedHigh < divisor ? 0 : biasedHigh / divisor;
        high[row] = quotient;
        low[row] = biasedHigh == 0 && biasedLow >= 0
                ? biasedLow / divisor
                : divideUnsigned(biasedHigh - quotient * divisor, biasedLow, divisor);
    }

    private static long carry(long left, long right, long sum) {
        return ((left & right) | ((left | right) & ~sum)) >>> SIGN_SHIFT;
    }

    /** Knuth's algorithm D on digits of 32 bits. The high half is below the divisor, so the quotient has 64 bits. */
    private static long divideUnsigned(long high, long low, long divisor) {
        if (divisor <= Integer.MAX_VALUE) {
            long top = (high << Integer.SIZE) | (low >>> Integer.SIZE);
            long first = top / divisor;
            return (first << Integer.SIZE) | ((((top - first * divisor) << Integer.SIZE) | (low & LOW_HALF)) / divisor);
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
}
