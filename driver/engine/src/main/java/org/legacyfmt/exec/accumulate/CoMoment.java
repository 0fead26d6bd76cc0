package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.expression.Buffers;

/** The sum of the products of deviations from the means. Its sums are exact, so subtracting them loses nothing. */
final class CoMoment implements Accumulator {
    /** Between these, a product and its rounding error are both ordinary doubles. */
    private static final double TINY = 1e-270;

    private static final double HUGE = 1e300;

    private final DoubleSum products = new DoubleSum();
    private final DoubleSum productErrors = new DoubleSum();
    private final DoubleSum xs = new DoubleSum();
    private final DoubleSum ys;
    private final List<DoubleSum> sums;
    private final Buffers rounded = new Buffers();
    private final Buffers errors = new Buffers();

    CoMoment(boolean ofOneColumn) {
        ys = ofOneColumn ? xs : new DoubleSum();
        sums = Stream.of(products, productErrors, xs, ys).distinct().toList();
    }

    @Override
    public void grow(int capacity) {
        sums.forEach(sum -> sum.grow(capacity));
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        double[] x = ((DoubleVector) arguments[0]).values();
        double[] y = ((DoubleVector) arguments[1]).values();
        double[] product = rounded.doubles(count);
        double[] error = errors.doubles(count);
        for (int row = 0; row < count; row++) {
            product[row] = x[row] * y[row];
            error[row] = Math.fma(x[row], y[row], -product[row]);
            double size = Math.abs(product[row]);
            if (!(size < HUGE) || (size < TINY && x[row] != 0 && y[row] != 0)) {
                products.addExcess(groups[row], ExactNumber.of(x[row]).times(ExactNumber.of(y[row])));
                product[row] = 0;
                error[row] = 0;
            }
        }
        products.add(groups, product, count);
        productErrors.add(groups, error, count);
        xs.add(groups, x, count);
        if (ys != xs) {
            ys.add(groups, y, count);
        }
    }

    @Override
    public List<DataType> stateTypes() {
        return sums.stream().flatMap(sum -> sum.stateTypes().stream()).toList();
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        return sums.stream().flatMap(sum -> sum.states(groups, count).stream()).toList();
    }

    @Override
    public void merge(int[] groups, FlatVector[] states, int count) {
        int each = states.length / sums.size();
        for (int i = 0; i < sums.size(); i++) {
            sums.get(i).merge(groups, Arrays.copyOfRange(states, i * each, (i + 1) * each), count);
        }
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        double[] moments = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            int group = groups[i];
            ExactNumber scaled =
                    products.total(group).plus(productErrors.total(group)).times(ExactNumber.of((double) rows[i]));
            ExactNumber ofMeans = xs.total(group).times(ys.total(group)).times(ExactNumber.of(-1));
            moments[i] = scaled.plus(ofMeans).dividedBy(Math.max(1, rows[i]));
        }
        return new DoubleVector(moments, Accumulator.empty(rows), rows.length);
    }

    @Override
    public long bytes() {
        return sums.stream().mapToLong(DoubleSum::bytes).sum();
    }
}
