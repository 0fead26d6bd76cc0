package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;

/** MIN or MAX of doubles. NaN is the greatest, and -0.0 is below 0.0, so that the order of rows never shows. */
final class DoubleExtreme implements Accumulator {
    private final boolean greatest;
    private double[] best = {};

    DoubleExtreme(boolean greatest) {
        this.greatest = greatest;
    }

    @Override
    public void grow(int capacity) {
        int before = best.length;
        best = Arrays.copyOf(best, capacity);
        Arrays.fill(best, before, capacity, greatest ? Double.NEGATIVE_INFINITY : Double.NaN);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        double[] values = ((DoubleVector) arguments[0]).values();
        double[] kept = best;
        if (greatest) {
            for (int row = 0; row < count; row++) {
                if (!(values[row] < kept[groups[row]])) {
                    offer(groups[row], values[row]);
                }
            }
        } else {
            for (int row = 0; row < count; row++) {
                if (!(values[row] > kept[groups[row]])) {
                    offer(groups[row], values[row]);
                }
            }
        }
    }

    @Override
    public void addToOne(int[] groups, FlatVector[] arguments, int count) {
        double[] values = ((DoubleVector) arguments[0]).values();
        int group = groups[0];
        double sign = greatest ? 1 : -1;
        double edge = best[group] * sign;
        for (int row = 0; row < count; row++) {
            if (!(values[row] * sign < edge)) {
                offer(group, values[row]);
                edge = best[group] * sign;
            }
        }
    }

    @Override
    public boolean ignoresRepeats() {
        return true;
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(DataType.DOUBLE);
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        return List.of(new DoubleVector(best, null, best.length).take(groups, count));
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        double[] values = ((DoubleVector) states(groups, rows.length).get(0)).values();
        return new DoubleVector(values, Accumulator.empty(rows), rows.length);
    }

    @Override
    public long bytes() {
        return (long) best.length * Double.BYTES;
    }

    private void offer(int group, double value) {
        if ((Double.compare(value, best[group]) > 0) == greatest) {
            best[group] = value;
        }
    }
}
