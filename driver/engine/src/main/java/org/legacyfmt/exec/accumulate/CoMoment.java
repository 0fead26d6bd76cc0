package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.expression.Buffers;

/** The co-moment behind variance and covariance. It comes from exact sums of x, y and xy, so it suffers no cancellation. */
final class CoMoment implements Accumulator {
    /** Between these, a product and its rounding error are both ordinary doubles. */
    private static final double TINY = 1e-270;

    private static final double HUGE = 1e300;

    private final DoubleSum products;
    private final DoubleSum productErrors;
    private final DoubleSum xs;
    private final DoubleSum ys;
    private final List<DoubleSum> sums;
    private final Buffers rounded = new Buffers();
    private final Buffers errors = new Buffers();

    CoMoment(boolean ofOneColumn, SplitBatch parts) {
        products = new DoubleSum(parts);
        productErrors = new DoubleSum(parts);
        xs = new DoubleSum(parts);
        ys = ofOneColumn ? xs : new DoubleSum(parts);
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
        InliningBarrier.run(() -> multiply(x, y, count, product, error));
        boolean areModerate = xs.add(groups, x, count);
        if (ys != xs) {
            areModerate &= ys.add(groups, y, count);
        }
        for (int row = 0; row < count && !areModerate; row++) {
            if (!splitsExactly(x[row], y[row])) {
                products.addExcess(groups[row], ExactNumber.of(x[row]).times(ExactNumber.of(y[row])));
                product[row] = 0;
                error[row] = 0;
            }
        }
        products.add(groups, product, count);
        productErrors.add(groups, error, count);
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
        Arrays.setAll(moments, i -> moment(groups[i], rows[i]));
        return new DoubleVector(moments, Accumulator.empty(rows), rows.length);
    }

    @Override
    public long bytes() {
        return sums.stream().mapToLong(DoubleSum::bytes).sum();
    }

    private static void multiply(double[] x, double[] y, int count, double[] products, double[] errors) {
        for (int row = 0; row < count; row++) {
            double product = x[row] * y[row];
            products[row] = product;
            errors[row] = Math.fma(x[row], y[row], -product);
        }
    }

    /** Whether a product is the sum of two ordinary doubles: its rounded value and its rounding error. */
    private static boolean splitsExactly(double x, double y) {
        double size = Math.abs(x * y);
        return size < HUGE && (size >= TINY || x == 0 || y == 0);
    }

    /** {@code (n * sum(xy) - sum(x) * sum(y)) / n}, rounded once. */
    private double moment(int group, long rows) {
        double n = (double) Math.max(1, rows);
        BoundedSum scaled = new BoundedSum();
        scaled.addProduct(n, productErrors.addTo(products.addTo(new BoundedSum(), group), group));
        scaled.subtractProduct(xs.addTo(new BoundedSum(), group), ys.addTo(new BoundedSum(), group));
        double quick = scaled.dividedBy(n);
        if (!Double.isNaN(quick)) {
            return quick;
        }
        ExactNumber ofProducts =
                products.total(group).plus(productErrors.total(group)).times(ExactNumber.of(n));
        ExactNumber ofMeans = xs.total(group).times(ys.total(group)).times(ExactNumber.of(-1));
        return ofProducts.plus(ofMeans).dividedBy(Math.max(1, rows));
    }

    /** Because the sums are exact, subtracting a row undoes adding it. */
    static final class Sliding implements SlidingState {
        private final CoMoment moment;
        private final double[] results = new double[Batch.MAX_ROWS];

        Sliding(boolean ofOneColumn) {
            moment = new CoMoment(ofOneColumn, new SplitBatch());
            moment.grow(1);
        }

        @Override
        public boolean add(FlatVector[] arguments, int row) {
            return update(arguments, row, 1);
        }

        @Override
        public boolean remove(FlatVector[] arguments, int row) {
            return update(arguments, row, -1);
        }

        @Override
        public void clear() {
            moment.sums.forEach(DoubleSum::clear);
        }

        @Override
        public void emit(int index, long rows) {
            results[index] = rows < 2 ? 0 : moment.moment(0, rows);
        }

        @Override
        public FlatVector results(long[] rows) {
            return new DoubleVector(results, Accumulator.empty(rows), rows.length);
        }

        private boolean update(FlatVector[] arguments, int row, int sign) {
            double x = sign * ((DoubleVector) arguments[0]).values()[row];
            double y = ((DoubleVector) arguments[1]).values()[row];
            double product = x * y;
            moment.products.add(0, product);
            moment.productErrors.add(0, Math.fma(x, y, -product));
            moment.xs.add(0, x);
            if (moment.ys != moment.xs) {
                moment.ys.add(0, sign * y);
            }
            return splitsExactly(x, y);
        }
    }
}
