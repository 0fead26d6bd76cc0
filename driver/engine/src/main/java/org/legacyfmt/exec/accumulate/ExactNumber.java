package org.legacyfmt.exec.accumulate;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * A binary number of any length: {@code digits * 2^exponent}.
 *
 * @param special 0, or the infinity or NaN that overrides the digits
 */
record ExactNumber(BigInteger digits, int exponent, double special) {
    static final ExactNumber ZERO = new ExactNumber(BigInteger.ZERO, 0, 0);

    private static final int FRACTION_BITS = 52;
    private static final int LEAST_EXPONENT = Double.MIN_EXPONENT - FRACTION_BITS;

    static ExactNumber of(double value) {
        if (value == 0 || !Double.isFinite(value)) {
            return new ExactNumber(BigInteger.ZERO, 0, value + 0.0);
        }
        int exponent = Math.max(LEAST_EXPONENT, Math.getExponent(value) - FRACTION_BITS);
        return new ExactNumber(BigInteger.valueOf((long) Math.scalb(value, -exponent)), exponent, 0);
    }

    static ExactNumber fromBytes(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int exponent = in.getInt();
        double special = in.getDouble();
        return new ExactNumber(new BigInteger(bytes, in.position(), in.remaining()), exponent, special);
    }

    byte[] toBytes() {
        byte[] bytes = digits.toByteArray();
        return ByteBuffer.allocate(Integer.BYTES + Double.BYTES + bytes.length)
                .putInt(exponent)
                .putDouble(special)
                .put(bytes)
                .array();
    }

    ExactNumber plus(ExactNumber other) {
        int least = Math.min(exponent, other.exponent);
        BigInteger sum = digits.shiftLeft(exponent - least).add(other.digits.shiftLeft(other.exponent - least));
        return new ExactNumber(sum, least, special + other.special);
    }

    /** NaN unless both are finite. */
    ExactNumber times(ExactNumber other) {
        boolean finite = special == 0 && other.special == 0;
        return new ExactNumber(digits.multiply(other.digits), exponent + other.exponent, finite ? 0 : Double.NaN);
    }

    /** The double nearest to the quotient, ties going to the even one. */
    double dividedBy(long divisor) {
        if (special != 0 || digits.signum() == 0) {
            return special;
        }
        int extra = 2 * Long.SIZE;
        BigInteger[] parts = digits.abs().shiftLeft(extra).divideAndRemainder(BigInteger.valueOf(divisor));
        BigInteger quotient = parts[0];
        int dropped = Math.max(quotient.bitLength() - FRACTION_BITS - 1, LEAST_EXPONENT - exponent + extra);
        long kept = quotient.shiftRight(dropped).longValue();
        boolean pastHalf = parts[1].signum() != 0 || quotient.getLowestSetBit() < dropped - 1;
        if (quotient.testBit(dropped - 1) && (pastHalf || kept % 2 == 1)) {
            kept++;
        }
        return digits.signum() * Math.scalb((double) kept, exponent - extra + dropped);
    }
}
