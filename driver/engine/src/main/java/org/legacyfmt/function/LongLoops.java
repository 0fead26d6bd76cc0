package org.legacyfmt.function;

/** Arithmetic on batches of longs. Each gives up at an overflow, which it finds without a branch in the loop. */
final class LongLoops {
    private LongLoops() {}

    static boolean add(long[][] operands, long[] result, int size) {
        long[] left = operands[0];
        long[] right = operands[1];
        long overflow = 0;
        for (int row = 0; row < size; row++) {
            long sum = left[row] + right[row];
            overflow |= (left[row] ^ sum) & (right[row] ^ sum);
            result[row] = sum;
        }
        return overflow >= 0;
    }

    static boolean subtract(long[][] operands, long[] result, int size) {
        long[] left = operands[0];
        long[] right = operands[1];
        long overflow = 0;
        for (int row = 0; row < size; row++) {
            long difference = left[row] - right[row];
            overflow |= (left[row] ^ right[row]) & (left[row] ^ difference);
            result[row] = difference;
        }
        return overflow >= 0;
    }

    static boolean multiply(long[][] operands, long[] result, int size) {
        long[] left = operands[0];
        long[] right = operands[1];
        long overflow = 0;
        for (int row = 0; row < size; row++) {
            long product = left[row] * right[row];
            overflow |= Math.multiplyHigh(left[row], right[row]) ^ (product >> 63);
            result[row] = product;
        }
        return overflow == 0;
    }

    static boolean divide(long[][] operands, long[] result, int size) {
        long[] left = operands[0];
        long[] right = operands[1];
        for (int row = 0; row < size; row++) {
            if (right[row] == 0 || left[row] == Long.MIN_VALUE) {
                return false;
            }
            result[row] = left[row] / right[row];
        }
        return true;
    }

    static boolean remainder(long[][] operands, long[] result, int size) {
        long[] left = operands[0];
        long[] right = operands[1];
        for (int row = 0; row < size; row++) {
            if (right[row] == 0) {
                return false;
            }
            result[row] = left[row] % right[row];
        }
        return true;
    }
}
