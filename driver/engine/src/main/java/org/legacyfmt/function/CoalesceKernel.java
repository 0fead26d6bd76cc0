package org.legacyfmt.function;

import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Kernel;

/** The first argument that is not NULL, in each row. */
final class CoalesceKernel implements Kernel {
    private final DataType type;
    private final Flattener flattener;
    private final Buffers buffers = new Buffers();

    CoalesceKernel(DataType type, int count) {
        this.type = type;
        this.flattener = new Flattener(count);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        if (!arguments[0].mayHaveNulls()) {
            return arguments[0];
        }
        FlatVector[] values = flattener.flatten(arguments);
        boolean[] nulls = values[0].nulls();
        if (values.length == 2 && nulls != null && !values[1].mayHaveNulls()) {
            if (values[0] instanceof LongVector first && values[1] instanceof LongVector second) {
                return new LongVector(merge(nulls, first.values(), second.values(), size), null, size);
            }
            if (values[0] instanceof DoubleVector first && values[1] instanceof DoubleVector second) {
                return new DoubleVector(merge(nulls, first.values(), second.values(), size), null, size);
            }
        }
        VectorBuilder results = new VectorBuilder(type, size);
        for (int row = 0; row < size; row++) {
            int chosen = 0;
            while (chosen < values.length - 1 && values[chosen].isNull(row)) {
                chosen++;
            }
            results.appendRow(values[chosen], row);
        }
        return results.build();
    }

    private long[] merge(boolean[] nulls, long[] first, long[] second, int size) {
        long[] result = buffers.longs(size);
        for (int row = 0; row < size; row++) {
            result[row] = nulls[row] ? second[row] : first[row];
        }
        return result;
    }

    private double[] merge(boolean[] nulls, double[] first, double[] second, int size) {
        double[] result = buffers.doubles(size);
        for (int row = 0; row < size; row++) {
            result[row] = nulls[row] ? second[row] : first[row];
        }
        return result;
    }
}
