package org.legacyfmt.core.vector;

/** Copies the given rows of an array to the start of another. The target may be the rows, or the source if they ascend. */
public final class Gather {
    private Gather() {}

    public static int[] of(int[] source, int[] rows, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = source[rows[i]];
        }
        return target;
    }

    public static long[] of(long[] source, int[] rows, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = source[rows[i]];
        }
        return target;
    }

    public static double[] of(double[] source, int[] rows, int count, double[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = source[rows[i]];
        }
        return target;
    }
}
