package org.legacyfmt.function;

import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.expression.Buffers;

/**
 * A branch-free range filter on longs or doubles, for one thread. Any comparison with a constant is such a test. The
 * first pass flags the rows, which the JIT vectorises; the second writes the selection vector.
 */
final class RangeTest {
    private final Buffers words = new Buffers();
    private final Buffers flags = new Buffers();

    /** Whether both hold longs, or both doubles. */
    static boolean fits(FlatVector values, FlatVector bound) {
        return (values instanceof LongVector && bound instanceof LongVector)
                || (values instanceof DoubleVector && bound instanceof DoubleVector);
    }

    /** The first value of a vector as an order-preserving long. */
    static long word(FlatVector bound) {
        return bound instanceof DoubleVector doubles
                ? VectorOrder.word(doubles.values()[0])
                : ((LongVector) bound).values()[0];
    }

    /** Writes the rows that compare with a bound as the operator wants, and returns how many there are. */
    int compare(FlatVector values, Comparison operator, long bound, int size, int[] rows) {
        boolean equal = operator.holds(0);
        long low = operator.holds(-1) == equal ? Long.MIN_VALUE : bound;
        long high = operator.holds(1) == equal ? Long.MAX_VALUE : bound;
        return select(values, low, high, equal, size, rows);
    }

    /** Selects the rows inside {@code [low, high]}, or those outside it. */
    int select(FlatVector values, long low, long high, boolean within, int size, int[] rows) {
        long[] source = words(values, size, words);
        long span = high - low;
        // The sign test needs a span below 2^63. A wider range is tested as the negation of its complement.
        long[] passes = span >= 0
                ? flag(source, low, span, within ? 1 : 0, size)
                : flag(source, high + 1, ~span - 1, within ? 0 : 1, size);
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += (int) passes[row];
        }
        return count;
    }

    private long[] flag(long[] source, long low, long span, long whenWithin, int size) {
        long[] target = flags.longs(size);
        for (int row = 0; row < size; row++) {
            long distance = source[row] - low;
            target[row] = ((distance | (span - distance)) >>> 63) ^ whenWithin;
        }
        return target;
    }

    /** Longs or doubles as order-preserving longs. */
    static long[] words(FlatVector values, int size, Buffers buffers) {
        if (values instanceof LongVector longs) {
            return longs.values();
        }
        double[] source = ((DoubleVector) values).values();
        long[] target = buffers.longs(size);
        for (int row = 0; row < size; row++) {
            target[row] = VectorOrder.word(source[row]);
        }
        return target;
    }
}
