package org.legacyfmt.expression;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.function.UnaryOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.VectorBuilder;

/** The common casts on primitives. Each gives up on a batch with a value that it cannot do exactly. */
public final class CastLoops {
    private static final int SIGNIFICAND_BITS = 53;
    private static final long MAX_EXACT_DOUBLE = 1L << SIGNIFICAND_BITS;
    private static final int LOW_BITS = 40;

    /**
     * A double below this, scaled by a power of ten, is within {@link #SAFE_DISTANCE} of its printed digits so scaled.
     */
    public static final double SAFE_MAGNITUDE = 1e12;

    public static final double SAFE_DISTANCE = 1e-3;

    private CastLoops() {}

    /** From one exact number to another. Halves round away from zero. */
    static Calls.LongLoop rescale(DataType from, DataType to) {
        long greatest = greatestUnits(to);
        long factor = LongMath.pow(10, Math.abs(to.scale() - from.scale()));
        Calls.LongLoop scaling = to.scale() >= from.scale()
                ? linear(0, factor)
                : (arguments, result, size) -> {
                    long[] values = arguments[0];
                    for (int row = 0; row < size; row++) {
                        result[row] = values[row] / factor + 2 * (values[row] % factor) / factor;
                    }
                    return true;
                };
        return (arguments, result, size) -> {
            boolean fits = scaling.apply(arguments, result, size);
            for (int row = 0; row < size; row++) {
                fits &= result[row] <= greatest && result[row] >= -greatest;
            }
            return fits;
        };
    }

    /** The same for a batch with a value that is, or becomes, wider than a long. */
    static Kernel rescaleWide(DataType from, DataType to, Kernel exact) {
        long factor = LongMath.pow(10, Math.abs(to.scale() - from.scale()));
        Int128Kernel.Step step = to.scale() >= from.scale()
                ? (values, spare) -> values.multiply(spare.fill(factor, values.size()))
                : (values, spare) -> values.divide(spare.fill(factor, values.size()), RoundingMode.HALF_UP);
        return new Int128Kernel(to, 1, step, exact);
    }

    public static Calls.LongLoop timeOfDay(long ticksPerDay) {
        return (arguments, result, size) -> {
            long[] ticks = arguments[0];
            for (int row = 0; row < size; row++) {
                result[row] = Math.floorMod(ticks[row], ticksPerDay);
            }
            return true;
        };
    }

    static Kernel toInteger(DataType to, Kernel exact) {
        double limit = (double) greatestUnits(to);
        Gatherer gatherer = new Gatherer();
        Buffers buffers = new Buffers();
        return (vectors, size) -> {
            DoubleVector doubles = (DoubleVector) gatherer.flatten(vectors[0]);
            double[] values = doubles.values();
            long[] result = buffers.longs(size);
            boolean fits = true;
            for (int row = 0; row < size; row++) {
                double whole = Math.rint(values[row]);
                fits &= Math.abs(whole) < limit || doubles.isNull(row);
                result[row] = (long) whole;
            }
            return fits ? new LongVector(result, doubles.nulls(), size) : exact.apply(vectors, size);
        };
    }

    /** Scales by a power of ten, which errs a little. Only a value close to a half needs the digits that it prints. */
    static Kernel toDecimal(DataType to, UnaryOperator<Object> exact) {
        double factor = (double) LongMath.pow(10, to.scale());
        double limit = Math.min(SAFE_MAGNITUDE, (double) greatestUnits(to));
        Gatherer gatherer = new Gatherer();
        return (vectors, size) -> {
            DoubleVector doubles = (DoubleVector) gatherer.flatten(vectors[0]);
            VectorBuilder results = new VectorBuilder(to, size);
            for (int row = 0; row < size; row++) {
                double scaled = doubles.values()[row] * factor;
                double nearest = Math.rint(scaled);
                if (doubles.isNull(row)) {
                    results.appendNull();
                } else if (Math.abs(scaled) < limit && Math.abs(scaled - nearest) < 0.5 - SAFE_DISTANCE) {
                    results.appendLong((long) nearest);
                } else {
                    results.append(exact.apply(doubles.values()[row]));
                }
            }
            return results.build();
        };
    }

    static Calls.LongLoop linear(long shift, long factor) {
        long limit = Long.MAX_VALUE / factor;
        return (arguments, result, size) -> {
            long[] values = arguments[0];
            long margin = 0;
            for (int row = 0; row < size; row++) {
                long value = values[row] + shift;
                margin |= (limit - value) | (limit + value);
                result[row] = value * factor;
            }
            return margin >= 0 || (factor == 1 && shift == 0);
        };
    }

    static Calls.LongLoop toDays(long ticksPerDay) {
        return (arguments, result, size) -> {
            long[] ticks = arguments[0];
            boolean fits = true;
            for (int row = 0; row < size; row++) {
                long day = Math.floorDiv(ticks[row], ticksPerDay) + Ticks.EPOCH_DAY;
                fits &= (int) day == day;
                result[row] = day;
            }
            return fits;
        };
    }

    static Kernel toDouble(int scale, Kernel exact) {
        double divisor = (double) LongMath.pow(10, scale);
        Gatherer gatherer = new Gatherer();
        Buffers buffers = new Buffers();
        Int128s wide = new Int128s();
        return (vectors, size) -> {
            FlatVector units = gatherer.flatten(vectors[0]);
            double[] result = buffers.doubles(size);
            boolean isDone = (units instanceof LongVector longs && divideNarrow(longs.values(), divisor, result, size))
                    || divideWide(units, wide, divisor, result, size);
            return isDone ? new DoubleVector(result, units.nulls(), size) : exact.apply(vectors, size);
        };
    }

    /** Fails if a value has more than 53 bits, since dividing a number that was already rounded would round twice. */
    private static boolean divideNarrow(long[] values, double divisor, double[] result, int size) {
        long magnitudes = 0;
        for (int row = 0; row < size; row++) {
            magnitudes |= values[row] ^ (values[row] >> 63);
            result[row] = (double) values[row];
        }
        for (int row = 0; divisor > 1 && row < size; row++) {
            result[row] /= divisor;
        }
        return divisor == 1 || magnitudes < MAX_EXACT_DOUBLE;
    }

    /** Double-double division: holds each value exactly as the sum of two doubles, and corrects the quotient by its remainder. */
    private static boolean divideWide(FlatVector units, Int128s wide, double divisor, double[] result, int size) {
        if (!wide.load(units, units.nulls(), size) || wide.bitLength() > LOW_BITS + SIGNIFICAND_BITS) {
            return false;
        }
        long[] highs = wide.halves().high();
        long[] lows = wide.halves().low();
        for (int row = 0; row < size; row++) {
            long upper = (highs[row] << (Long.SIZE - LOW_BITS)) | (lows[row] >>> LOW_BITS);
            double high = (double) upper * (double) (1L << LOW_BITS);
            double low = (double) (lows[row] & ((1L << LOW_BITS) - 1));
            double sum = high + low;
            double quotient = sum / divisor;
            result[row] = quotient + (Math.fma(-quotient, divisor, sum) + (low - (sum - high))) / divisor;
        }
        return true;
    }

    static long greatestUnits(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INTEGER -> Integer.MAX_VALUE;
            case BIGINT -> Long.MAX_VALUE;
            default -> LongMath.saturatedPow(10, type.precision()) - 1;
        };
    }
}
