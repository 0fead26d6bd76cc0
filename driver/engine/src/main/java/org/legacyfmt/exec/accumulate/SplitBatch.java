package org.legacyfmt.exec.accumulate;

import com.google.common.math.IntMath;
import com.google.common.primitives.Ints;
import java.math.RoundingMode;
import java.util.Arrays;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.expression.Buffers;

/**
 * Error-free extraction (Rump, Ogita and Oishi): splits each double of a batch into a high and a low part, which are
 * multiples of two fixed powers of two. The parts of each kind are so short that plain additions of them never round. The
 * JIT compiler vectorises the splitting, where it could not the compensated sums that this saves.
 */
final class SplitBatch {
    /** A double's 53 bits, less those that the sum of a batch can gain, and one to spare. */
    private static final int PART_BITS = 52 - IntMath.log2(Batch.MAX_ROWS, RoundingMode.CEILING);
    /** Within this, the product of any two values that split is far from both overflow and underflow. */
    private static final int MAX_EXPONENT = 300;
    /** After a batch whose values differ too much in size, so many are not tried. */
    private static final int BATCHES_TO_REST = 16;

    private static final double[] ZEROS = new double[Batch.MAX_ROWS];

    private final Buffers highBuffer = new Buffers();
    private final Buffers lowBuffer = new Buffers();
    private final Buffers restBuffer = new Buffers();

    /** What one sum remembers from batch to batch. The sums of one thread take turns with the arrays. */
    static final class History {
        /** The last batch's values were below this power of two, as the next one's are likely to be. */
        private int exponent;

        private int rest;
    }

    /** Says whether each value is exactly the sum of its two parts. */
    boolean split(double[] values, int count, History history) {
        if (history.rest > 0) {
            history.rest--;
            return false;
        }
        if (splitBelow(history.exponent, values, count)) {
            return true;
        }
        double greatest = 0;
        for (int row = 0; row < count; row++) {
            greatest = Math.max(greatest, Math.abs(values[row]));
        }
        history.exponent = Ints.constrainToRange(Math.getExponent(greatest) + 2, -MAX_EXPONENT, MAX_EXPONENT);
        history.rest = splitBelow(history.exponent, values, count) ? 0 : BATCHES_TO_REST;
        return history.rest == 0;
    }

    double[] highs() {
        return highBuffer.doubles(0);
    }

    double[] lows() {
        return lowBuffer.doubles(0);
    }

    /** Four sums side by side, as each addition must wait for the one before it. */
    static double sum(double[] parts, int from, int to) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int row = from;
        for (; row < to - 3; row += 4) {
            a += parts[row];
            b += parts[row + 1];
            c += parts[row + 2];
            d += parts[row + 3];
        }
        for (; row < to; row++) {
            a += parts[row];
        }
        return a + b + c + d;
    }

    private boolean splitBelow(int exponent, double[] values, int count) {
        double[] highs = highBuffer.doubles(count);
        double[] lows = lowBuffer.doubles(count);
        double[] rests = restBuffer.doubles(count);
        InliningBarrier.run(() -> extract(values, count, rounder(exponent - PART_BITS), highs, lows));
        InliningBarrier.run(
                () -> findRests(values, lows, count, rounder(exponent + 1), rounder(exponent - 2 * PART_BITS), rests));
        return Arrays.equals(rests, 0, count, ZEROS, 0, count);
    }

    /** Adding this number and subtracting it again rounds to a multiple of a power of two. */
    private static double rounder(int power) {
        return Math.scalb(1.5, power + 52);
    }

    private static void extract(double[] values, int count, double rounder, double[] highs, double[] lows) {
        for (int row = 0; row < count; row++) {
            double value = values[row];
            double high = (value + rounder) - rounder;
            highs[row] = high;
            lows[row] = value - high;
        }
    }

    /** Writes zero unless a value is too large, or has bits below the low part. The two are too unlike to cancel. */
    private static void findRests(
            double[] values, double[] lows, int count, double coarse, double fine, double[] rests) {
        for (int row = 0; row < count; row++) {
            double low = lows[row];
            rests[row] = ((values[row] + coarse) - coarse) + (((low + fine) - fine) - low);
        }
    }
}
