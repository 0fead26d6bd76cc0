package org.legacyfmt.function;

import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.expression.Buffers;

/**
 * Finds the longs or doubles that lie within bounds, on one thread. Any comparison with a constant is such a test. It
 * takes two passes without branches, of which the JVM turns the first into vector instructions.
 */
final class RangeTest {
    private final Buffers words = new Buffers();
    private final Buffers flags = new Buffers();

    /** Whether both hold longs, or both doubles. */
    static boolean fits(FlatVector values, FlatVector bound) {
        return (values instanceof LongVector && bound instanceof LongVector)
                || (values instanceof DoubleVector && bound instanceof DoubleVector);
    }

    /** The first value of a vector, as a long that has the same place in the order. */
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

    /** The same for the rows within, or else outside, two included bounds, of which the first is not the greater. */
    int select(FlatVector values, long low, long high, boolean within, int size, int[] rows) {
        long[] source = words(values, size);
        long span = high - low;
        // Longs form a ring. A range of more than half of it is tested through the rest, so that signs tell.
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

    private long[] words(FlatVector values, int size) {
        if (values instanceof LongVector longs) {
            return longs.values();
        }
        double[] source = ((DoubleVector) values).values();
        long[] target = words.longs(size);
        for (int row = 0; row < size; row++) {
            target[row] = VectorOrder.word(source[row]);
        }
        return target;
    }
}
