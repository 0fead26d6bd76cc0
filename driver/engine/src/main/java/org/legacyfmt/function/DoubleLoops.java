package org.legacyfmt.function;

/** IEEE 754 arithmetic on batches of doubles, a loop each so that the JVM turns them into vector instructions. */
final class DoubleLoops {
    private DoubleLoops() {}

    static boolean add(double[][] operands, double[] result, int size) {
        double[] left = operands[0];
        double[] right = operands[1];
        for (int row = 0; row < size; row++) {
            result[row] = left[row] + right[row];
        }
        return true;
    }

    static boolean subtract(double[][] operands, double[] result, int size) {
        double[] left = operands[0];
        double[] right = operands[1];
        for (int row = 0; row < size; row++) {
            result[row] = left[row] - right[row];
        }
        return true;
    }

    static boolean multiply(double[][] operands, double[] result, int size) {
        double[] left = operands[0];
        double[] right = operands[1];
        for (int row = 0; row < size; row++) {
            result[row] = left[row] * right[row];
        }
        return true;
    }

    static boolean divide(double[][] operands, double[] result, int size) {
        double[] left = operands[0];
        double[] right = operands[1];
        for (int row = 0; row < size; row++) {
            result[row] = left[row] / right[row];
        }
        return true;
    }

    static boolean remainder(double[][] operands, double[] result, int size) {
        double[] left = operands[0];
        double[] right = operands[1];
        for (int row = 0; row < size; row++) {
            result[row] = left[row] % right[row];
        }
        return true;
    }
}
