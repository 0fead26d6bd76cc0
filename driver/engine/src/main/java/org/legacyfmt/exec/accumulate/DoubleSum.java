package org.legacyfmt.exec.accumulate;

import static org.legacyfmt.exec.accumulate.BoundedSum.roundingError;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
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
    private static final int MIN_SPLIT_ROWS = 64;
    private static final int ROWS_PER_SPLIT_GROUP = 16;

    private final Map<Integer, Excess> excess = new HashMap<>();
    private final SplitBatch parts;
    private final SplitBatch.History history = new SplitBatch.History();
    private double[] pairs = {};

    /** What a group's pair does not hold, and two doubles whose sum is near to that, once they have been asked for. */
    private static final class Excess {
        final ExactNumber exact;
        final Supplier<double[]> nearest;

        Excess(ExactNumber exact) {
            this.exact = exact;
            this.nearest = Suppliers.memoize(() -> {
                double high = exact.dividedBy(1);
                return new double[] {high, exact.plus(ExactNumber.of(-high)).dividedBy(1)};
            });
        }
    }

    DoubleSum(SplitBatch parts) {
        this.parts = parts;
    }

    @Override
    public void grow(int capacity) {
        pairs = Arrays.copyOf(pairs, 2 * capacity);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        add(groups, ((DoubleVector) arguments[0]).values(), count);
    }

    /** Says whether the values are known to be of moderate size: those that a {@link SplitBatch} takes. */
    boolean add(int[] groups, double[] values, int count) {
        if (count >= MIN_SPLIT_ROWS && InliningBarrier.call(() -> addSplit(groups, values, count))) {
            return true;
        }
        InliningBarrier.run(() -> {
            for (int row = 0; row < count; row++) {
                add(groups[row], values[row]);
            }
        });
        return false;
    }

    /** Where groups are few or come in runs, it sums each one's parts plainly, and adds only those totals to its pair. */
    private boolean addSplit(int[] groups, double[] values, int count) {
        boolean hasRuns = runEnd(groups, 0, count) >= ROWS_PER_SPLIT_GROUP;
        if ((!hasRuns && pairs.length / 2 > count / ROWS_PER_SPLIT_GROUP) || !parts.split(values, count, history)) {
            return false;
        }
        InliningBarrier.run(hasRuns ? () -> addByRun(groups, count) : () -> addByGroup(groups, count));
        return true;
    }

    private void addByRun(int[] groups, int count) {
        for (int start = 0, end; start < count; start = end) {
            end = runEnd(groups, start, count);
            add(groups[start], SplitBatch.sum(parts.highs(), start, end));
            add(groups[start], SplitBatch.sum(parts.lows(), start, end));
        }
    }

    private void addByGroup(int[] groups, int count) {
        double[] totals = new double[pairs.length];
        double[] highs = parts.highs();
        double[] lows = parts.lows();
        for (int row = 0; row < count; row++) {
            int at = 2 * groups[row];
            totals[at] += highs[row];
            totals[at + 1] += lows[row];
        }
        for (int at = 0; at < totals.length; at++) {
            add(at / 2, totals[at]);
        }
    }

    private static int runEnd(int[] groups, int start, int count) {
        int length = Arrays.mismatch(groups, start, count - 1, groups, start + 1, count);
        return length < 0 ? count : start + length + 1;
    }

    void addExcess(int group, ExactNumber value) {
        excess.put(group, new Excess(excessOf(group).plus(value)));
    }

    ExactNumber total(int group) {
        return excessOf(group).plus(pair(group));
    }

    /** Adds a group's total, to about 106 bits, to another sum. */
    BoundedSum addTo(BoundedSum sum, int group) {
        sum.add(pairs[2 * group]);
        sum.add(pairs[2 * group + 1]);
        Excess rest = excess.isEmpty() ? null : excess.get(group);
        if (rest != null) {
            double[] parts = rest.nearest.get();
            sum.add(parts[0]);
            sum.addRounded(parts[1]);
        }
        return sum;
    }

    /** Empties the only group. */
    void clear() {
        pairs[0] = 0;
        pairs[1] = 0;
        if (!excess.isEmpty()) {
            excess.clear();
        }
    }

    private ExactNumber excessOf(int group) {
        Excess rest = excess.get(group);
        return rest == null ? ExactNumber.ZERO : rest.exact;
    }

    private double rounded(int group) {
        if (excess.isEmpty() || !excess.containsKey(group)) {
            return pairs[2 * group] + pairs[2 * group + 1];
        }
        double quick = addTo(new BoundedSum(), group).dividedBy(1);
        return Double.isNaN(quick) ? total(group).dividedBy(1) : quick;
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
            Excess rest = excess.isEmpty() ? null : excess.get(groups[i]);
            rests.append(rest == null ? null : rest.exact.toBytes());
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
            sums[i] = rounded(groups[i]);
        }
        return new DoubleVector(sums, Accumulator.empty(rows), sums.length);
    }

    @Override
    public long bytes() {
        return (long) pairs.length * Double.BYTES + (long) excess.size() * BYTES_PER_EXCESS;
    }

    void add(int group, double value) {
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

    /** Whether a sum was not rounded. Subtracting its larger term is always exact, so one of the two tests shows any error. */
    private static boolean isExact(double a, double b, double sum) {
        return sum - a == b && sum - b == a;
    }

    /** Because the sum is exact, subtracting a value undoes adding it, unless it is infinite or NaN. */
    static final class Sliding implements SlidingState {
        private final DoubleSum sum = new DoubleSum(new SplitBatch());
        private final double[] results = new double[Batch.MAX_ROWS];

        Sliding() {
            sum.grow(1);
        }

        @Override
        public boolean add(FlatVector[] arguments, int row) {
            sum.add(0, ((DoubleVector) arguments[0]).values()[row]);
            return true;
        }

        @Override
        public boolean remove(FlatVector[] arguments, int row) {
            double value = ((DoubleVector) arguments[0]).values()[row];
            sum.add(0, -value);
            return Double.isFinite(value);
        }

        @Override
        public void clear() {
            sum.clear();
        }

        @Override
        public void emit(int index, long rows) {
            results[index] = sum.rounded(0);
        }

        @Override
        public FlatVector results(long[] rows) {
            return new DoubleVector(results, Accumulator.empty(rows), rows.length);
        }
    }
}
