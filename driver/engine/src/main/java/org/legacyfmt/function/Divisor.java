package org.legacyfmt.function;

import java.math.BigInteger;

/** Divides many longs by one positive number. It multiplies by the reciprocal, as dividing takes ten times as long. */
public final class Divisor {
    private final long divisor;
    private final long reciprocal;

    public Divisor(long divisor) {
        this.divisor = divisor;
        this.reciprocal = divisor <= 2
                ? 0
                : BigInteger.ONE
                        .shiftLeft(Long.SIZE)
                        .divide(BigInteger.valueOf(divisor))
                        .longValueExact();
    }

    public long floorDivide(long value) {
        if (divisor <= 2) {
            return value >> (divisor - 1);
        }
        // For a negative value, floor(v / d) is ~(~v / d). The estimate is right or one too low.
        long sign = value >> 63;
        long magnitude = value ^ sign;
        long estimate = Math.multiplyHigh(magnitude, reciprocal);
        return (estimate + ((divisor - 1 - (magnitude - estimate * divisor)) >>> 63)) ^ sign;
    }

    public long floorModulo(long value) {
        return value - floorDivide(value) * divisor;
    }
}
