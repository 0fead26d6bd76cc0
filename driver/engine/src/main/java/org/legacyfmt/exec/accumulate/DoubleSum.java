package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorBuilder;

/**
 * SUM of doubles, exact until it is rounded once at the end, and so the same in any order. A group's sum is a pair of
 * doubles, the second gathering the first one's rounding errors. In the rare case that the second would itself be
 * rounded, the pair moves to an {@link ExactNumber} beside it and starts again.
 */
final class DoubleSum implements Accumulator {
    private static final int BYTES_PER_EXCESS = 250;

    private final Map<Integer, ExactNumber> excess = new HashMap<>();
    private double[] pairs = {};

    @Override
    public void grow(int capacity) {
        pairs = Arrays.copyOf(pairs, 2 * capacity);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        add(groups, ((DoubleVector) arguments[0]).values(), count);
    }

    void add(int[] groups, double[] values, int count) {
        for (int row = 0; row < count; row++) {
            add(groups[row], values[row]);
        }
    }

    @Override
    public void addToOne(int[] groups, FlatVector[] arguments, int count) {
        double[] values = ((DoubleVector) arguments[0]).values();
        double high = 0;
        double low = 0;
        for (int row = 0; row < count; row++) {
            double sum = high + values[row];
            double error = roundingError(high, values[row], sum);
            double errors = low + error;
            if (!isExact(low, error, errors)) {
                add(groups, values, count);
                return;
            }
            high = sum;
            low = errors;
        }
        add(groups[0], high);
        add(groups[0], low);
    }

    void addExcess(int group, ExactNumber value) {
        excess.merge(group, value, ExactNumber::plus);
    }

    ExactNumber total(int group) {
        return excess.getOrDefault(group, ExactNumber.ZERO).plus(pair(group));
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(DataType.DOUBLE, DataType.DOUBLE, DataType.VARBINARY);
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        double[] highs = new double[count];
        double[] lows = new double[count];
        VectorBuilder rests = new VectorBuilder(DataType.VARBINARY, count);
        for (int i = 0; i < count; i++) {
            highs[i] = pairs[2 * groups[i]];
            lows[i] = pairs[2 * groups[i] + 1];
            ExactNumber rest = excess.isEmpty() ? null : excess.get(groups[i]);
            rests.append(rest == null ? null : rest.toBytes());
        }
        return List.of(new DoubleVector(highs, null, count), new DoubleVector(lows, null, count), rests.build());
    }

    @Override
    public void merge(int[] groups, FlatVector[] states, int count) {
        add(groups, ((DoubleVector) states[0]).values(), count);
        add(groups, ((DoubleVector) states[1]).values(), count);
        for (int i = 0; i < count; i++) {
            if (!states[2].isNull(i)) {
                addExcess(groups[i], ExactNumber.fromBytes(((BytesVector) states[2]).bytes(i)));
            }
        }
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        double[] sums = new double[rows.length];
        for (int i = 0; i < sums.length; i++) {
            int group = groups[i];
            sums[i] = excess.isEmpty() || !excess.containsKey(group)
                    ? pairs[2 * group] + pairs[2 * group + 1]
                    : total(group).dividedBy(1);
        }
        return new DoubleVector(sums, Accumulator.empty(rows), sums.length);
    }

    @Override
    public long bytes() {
        return (long) pairs.length * Double.BYTES + (long) excess.size() * BYTES_PER_EXCESS;
    }

    private void add(int group, double value) {
        double[] sums = pairs;
        double high = sums[2 * group];
        double low = sums[2 * group + 1];
        double sum = high + value;
        double error = roundingError(high, value, sum);
        double errors = low + error;
        if (isExact(low, error, errors)) {
            sums[2 * group] = sum;
            sums[2 * group + 1] = errors;
        } else {
            startAgain(group, value);
        }
    }

    private void startAgain(int group, double value) {
        addExcess(group, pair(group).plus(ExactNumber.of(value)));
        pairs[2 * group] = 0;
        pairs[2 * group + 1] = 0;
    }

    private ExactNumber pair(int group) {
        return ExactNumber.of(pairs[2 * group]).plus(ExactNumber.of(pairs[2 * group + 1]));
    }

    /** Knuth's two-sum: exactly what {@code sum} lacks of {@code a + b}; NaN if anything is not finite. */
    private static double roundingError(double a, double b, double sum) {
        double partOfB = sum - a;
        return (a - (sum - partOfB)) + (b - partOfB);
    }

    /** Taking the greater term from a sum is always exact, so one of these tests finds any rounding. */
    private static boolean isExact(double a, double b, double sum) {
        return sum - a == b && sum - b == a;
    }
}
