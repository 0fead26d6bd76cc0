package org.legacyfmt.cli.parquet;

import com.google.common.math.BigIntegerMath;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.legacyfmt.cli.encode.ValueConversion;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;

/**
 * Turns the units that a vector holds into those of a Parquet type, by a factor and an offset. A value outside that type's
 * range becomes the nearest end of it, and is counted. For one thread.
 */
final class UnitScale {
    private static final BigInteger MAX_LONG = BigInteger.valueOf(Long.MAX_VALUE);
    private static final BigInteger MIN_LONG = BigInteger.valueOf(Long.MIN_VALUE);

    private final long factor;
    private final long offset;
    private final BigInteger least;
    private final BigInteger greatest;
    private final long leastSource;
    private final long greatestSource;
    private long clamped;

    private UnitScale(long factor, long offset, BigInteger least, BigInteger greatest) {
        this.factor = factor;
        this.offset = offset;
        this.least = least;
        this.greatest = greatest;
        leastSource = source(least, RoundingMode.CEILING);
        greatestSource = source(greatest, RoundingMode.FLOOR);
    }

    static UnitScale of(ParquetField field) {
        DataType type = field.type();
        if (type.kind() == Kind.DECIMAL) {
            BigInteger greatest = BigInteger.TEN.pow(field.precision()).subtract(BigInteger.ONE);
            return new UnitScale(1, 0, greatest.negate(), greatest);
        }
        if (!type.kind().isScaled()) {
            return new UnitScale(1, 0, MIN_LONG, MAX_LONG);
        }
        int scale = field.isInNanoseconds() ? DataType.NANO_SCALE : ValueConversion.MICRO_SCALE;
        long offset = type.kind().isTimestamp() ? Ticks.EPOCH_DAY * Ticks.perDay(scale) : 0;
        // The least long is no time, as pandas reads it as NaT. DuckDB reads the two ends as -infinity and infinity.
        return new UnitScale(Ticks.perSecond(scale - type.scale()), offset, MAX_LONG.negate(), MAX_LONG);
    }

    /** Converts rows that are not NULL, for a type of at most 64 bits. */
    void toLongs(FlatVector vector, int[] rows, int count, long[] target, int position) {
        long[] source = vector instanceof LongVector longs ? longs.values() : null;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            target[position + i] = source != null && source[row] >= leastSource && source[row] <= greatestSource
                    ? source[row] * factor + offset
                    : toBigInteger(vector, row).longValueExact();
        }
    }

    BigInteger toBigInteger(FlatVector vector, int row) {
        BigInteger exact =
                Values.units(vector, row).multiply(BigInteger.valueOf(factor)).add(BigInteger.valueOf(offset));
        BigInteger held = exact.max(least).min(greatest);
        clamped += held.equals(exact) ? 0 : 1;
        return held;
    }

    long clamped() {
        return clamped;
    }

    private long source(BigInteger target, RoundingMode rounding) {
        return BigIntegerMath.divide(target.subtract(BigInteger.valueOf(offset)), BigInteger.valueOf(factor), rounding)
                .max(MIN_LONG)
                .min(MAX_LONG)
                .longValueExact();
    }
}
