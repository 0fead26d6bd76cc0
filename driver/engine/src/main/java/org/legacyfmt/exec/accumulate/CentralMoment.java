package org.legacyfmt.exec.accumulate;

import com.google.common.math.IntMath;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.expression.Buffers;

/**
 * The sum of the third or fourth powers of deviations from the mean, from exact power sums. Each product is split into
 * its rounded value and its rounding error, so the k-th power of a double is a sum of 2^(k-1) doubles.
 */
final class CentralMoment implements Accumulator {
    /** Between these, every part of a fourth power is an ordinary double. */
    private static final double TINY = 1e-60;

    private static final double HUGE = 1e70;

    private final int order;

    /** A binary tree: sum 1 is of the values, and sums 2i and 2i + 1 are of the parts of sum i's terms times the value. */
    private final DoubleSum[] sums;

    private final Buffers[] terms;

    CentralMoment(int order, SplitBatch parts) {
        this.order = order;
        this.sums = new DoubleSum[1 << order];
        this.terms = new Buffers[sums.length];
        Arrays.setAll(sums, unused -> new DoubleSum(parts));
        Arrays.setAll(terms, unused -> new Buffers());
    }

    @Override
    public void grow(int capacity) {
        usedSums().forEach(sum -> sum.grow(capacity));
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        double[] given = ((DoubleVector) arguments[0]).values();
        double[] x = terms[1].doubles(count);
        for (int row = 0; row < count; row++) {
            double size = Math.abs(given[row]);
            boolean isOrdinary = size == 0 || (size > TINY && size < HUGE);
            x[row] = isOrdinary ? given[row] : 0;
            for (int power = 1; power <= order && !isOrdinary; power++) {
                sums[1 << (power - 1)].addExcess(groups[row], power(ExactNumber.of(given[row]), power));
            }
        }
        for (int node = 1; node < sums.length; node++) {
            double[] parts = terms[node].doubles(count);
            sums[node].add(groups, parts, count);
            if (2 * node < sums.length) {
                double[] rounded = terms[2 * node].doubles(count);
                double[] errors = terms[2 * node + 1].doubles(count);
                for (int row = 0; row < count; row++) {
                    rounded[row] = parts[row] * x[row];
                    errors[row] = Math.fma(parts[row], x[row], -rounded[row]);
                }
            }
        }
    }

    @Override
    public List<DataType> stateTypes() {
        return usedSums().stream().flatMap(sum -> sum.stateTypes().stream()).toList();
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        return usedSums().stream()
                .flatMap(sum -> sum.states(groups, count).stream())
                .toList();
    }

    @Override
    public void merge(int[] groups, FlatVector[] states, int count) {
        int each = states.length / (sums.length - 1);
        for (int node = 1; node < sums.length; node++) {
            sums[node].merge(groups, Arrays.copyOfRange(states, (node - 1) * each, node * each), count);
        }
    }

    /** Expands the sum of (n x - total)^order by the binomial theorem, and then divides by n^order. */
    @Override
    public FlatVector results(int[] groups, long[] rows) {
        double[] moments = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            ExactNumber n = ExactNumber.of((double) rows[i]);
            ExactNumber minusTotal = powerSum(groups[i], 1).times(ExactNumber.of(-1));
            ExactNumber scaled = n.times(power(minusTotal, order));
            for (int k = 1; k <= order; k++) {
                ExactNumber factor = ExactNumber.of(IntMath.binomial(order, k)).times(power(n, k));
                scaled = scaled.plus(factor.times(powerSum(groups[i], k)).times(power(minusTotal, order - k)));
            }
            moments[i] = scaled.dividedBy(1) / Math.pow((double) rows[i], order);
        }
        return new DoubleVector(moments, Accumulator.empty(rows), rows.length);
    }

    @Override
    public long bytes() {
        return usedSums().stream().mapToLong(DoubleSum::bytes).sum();
    }

    private List<DoubleSum> usedSums() {
        return Arrays.asList(sums).subList(1, sums.length);
    }

    private ExactNumber powerSum(int group, int power) {
        ExactNumber total = ExactNumber.ZERO;
        for (int node = 1 << (power - 1); node < 1 << power; node++) {
            total = total.plus(sums[node].total(group));
        }
        return total;
    }

    private static ExactNumber power(ExactNumber base, int exponent) {
        return exponent == 0 ? ExactNumber.of(1) : base.times(power(base, exponent - 1));
    }
}
