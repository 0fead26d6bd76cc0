package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.expression.Buffers;

/** Longs and doubles as longs that sort alike and can be turned back. NaN is the greatest, and -0.0 is below 0.0. */
public final class OrderedWords {
    private OrderedWords() {}

    /** False for text, and for a batch of decimals that do not all fit a long. */
    public static boolean fit(FlatVector vector) {
        return vector instanceof LongVector || vector instanceof DoubleVector;
    }

    public static long of(FlatVector vector, int row) {
        return vector instanceof LongVector longs
                ? longs.values()[row]
                : flipIfNegative(Double.doubleToLongBits(((DoubleVector) vector).values()[row]));
    }

    /** An array that has the words of the rows from {@code from} up to {@code to}, each at its row's place. */
    public static long[] of(FlatVector vector, int from, int to, Buffers buffers) {
        if (vector instanceof LongVector longs) {
            return longs.values();
        }
        long[] words = buffers.longs(vector.size());
        double[] values = ((DoubleVector) vector).values();
        for (int row = from; row < to; row++) {
            words[row] = flipIfNegative(Double.doubleToLongBits(values[row]));
        }
        return words;
    }

    /** The values of some words, in new arrays. */
    public static FlatVector toVector(boolean isDouble, long[] words, boolean @Nullable [] nulls, int count) {
        if (!isDouble) {
            return new LongVector(Arrays.copyOf(words, count), nulls, count);
        }
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            values[i] = Double.longBitsToDouble(flipIfNegative(words[i]));
        }
        return new DoubleVector(values, nulls, count);
    }

    private static long flipIfNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
