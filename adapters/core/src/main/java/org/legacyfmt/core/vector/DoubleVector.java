package org.legacyfmt.core.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Floating-point numbers. */
public final class DoubleVector extends FlatVector {
    private final double[] values;

    public DoubleVector(double[] values, boolean @Nullable [] nulls, int size) {
        super(nulls, size);
        this.values = values;
    }

    public double[] values() {
        return values;
    }

    @Override
    public DoubleVector take(int[] rows, int count) {
        double[] taken = new double[count];
        for (int i = 0; i < count && values.length > 0; i++) {
            taken[i] = values[Math.max(0, rows[i])];
        }
        return new DoubleVector(taken, takeNulls(rows, count), count);
    }

    @Override
    public DoubleVector copy() {
        return new DoubleVector(Arrays.copyOf(values, size()), copyNulls(), size());
    }

    @Override
    public long retainedBytes() {
        return (long) values.length * Double.BYTES + nullBytes();
    }
}
