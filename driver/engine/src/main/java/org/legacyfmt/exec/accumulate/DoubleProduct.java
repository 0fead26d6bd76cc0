package org.legacyfmt.exec.accumulate;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;

/**
 * PRODUCT of doubles, in double-double arithmetic with an exponent of its own. No partial product overflows, and the 53
 * extra bits keep the order of the rows from showing in the rounded result.
 */
final class DoubleProduct implements Accumulator {
    private double[] highs = {};
    private double[] lows = {};
    private long[] exponents = {};

    @Override
    public void grow(int capacity) {
        int before = highs.length;
        highs = Arrays.copyOf(highs, capacity);
        lows = Arrays.copyOf(lows, capacity);
        exponents = Arrays.copyOf(exponents, capacity);
        Arrays.fill(highs, before, capacity, 1);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        double[] values = ((DoubleVector) arguments[0]).values();
        for (int row = 0; row < count; row++) {
            int exponent = exponentOf(values[row]);
            multiply(groups[row], Math.scalb(values[row], -exponent), 0, exponent);
        }
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(DataType.DOUBLE, DataType.DOUBLE, DataType.BIGINT);
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        return List.of(
                new DoubleVector(highs, null, highs.length).take(groups, count),
                new DoubleVector(lows, null, lows.length).take(groups, count),
                new LongVector(exponents, null, exponents.length).take(groups, count));
    }

    @Override
    public void merge(int[] groups, FlatVector[] states, int count) {
        double[] otherHighs = ((DoubleVector) states[0]).values();
        double[] otherLows = ((DoubleVector) states[1]).values();
        long[] otherExponents = ((LongVector) states[2]).values();
        for (int row = 0; row < count; row++) {
            multiply(groups[row], otherHighs[row], otherLows[row], otherExponents[row]);
        }
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        double[] products = new double[rows.length];
        Arrays.setAll(products, i -> Math.scalb(highs[groups[i]], Ints.saturatedCast(exponents[groups[i]])));
        return new DoubleVector(products, Accumulator.empty(rows), rows.length);
    }

    @Override
    public long bytes() {
        return 3L * Long.BYTES * highs.length;
    }

    private void multiply(int group, double high, double low, long exponent) {
        double product = highs[group] * high;
        if (product == 0 || !Double.isFinite(product)) {
            highs[group] = product;
            return;
        }
        double error = Math.fma(highs[group], high, -product) + (highs[group] * low + lows[group] * high);
        double sum = product + error;
        int shift = exponentOf(sum);
        highs[group] = Math.scalb(sum, -shift);
        lows[group] = Math.scalb(error - (sum - product), -shift);
        exponents[group] += exponent + shift;
    }

    private static int exponentOf(double value) {
        return value == 0 || !Double.isFinite(value) ? 0 : Math.getExponent(value);
    }
}
