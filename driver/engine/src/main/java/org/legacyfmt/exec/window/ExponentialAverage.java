package org.legacyfmt.exec.window;

import java.util.stream.IntStream;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.plan.WindowCall;

/** EMA, as q's {@code ema}: a partition's first value starts the average, and a NULL leaves it as it is. */
final class ExponentialAverage implements WindowFunction {
    private final DoubleVector averages;

    ExponentialAverage(WindowCall.Ema call, Chunk chunk) {
        DoubleVector values = (DoubleVector) chunk.columns()[call.value()];
        DoubleVector weights = (DoubleVector) chunk.columns()[call.weight()];
        chunk.reserve((Double.BYTES + 1L) * chunk.size());
        double[] results = new double[chunk.size()];
        boolean[] nulls = new boolean[chunk.size()];
        double average = 0;
        boolean isEmpty = true;
        for (int row = 0; row < results.length; row++) {
            isEmpty |= chunk.partitions().start(row) == row;
            if (!values.isNull(row) && !weights.isNull(row)) {
                double weight = weights.values()[row];
                average = isEmpty ? values.values()[row] : (1 - weight) * average + weight * values.values()[row];
                isEmpty = false;
            }
            results[row] = average;
            nulls[row] = isEmpty;
        }
        this.averages = new DoubleVector(results, nulls, results.length);
    }

    @Override
    public Vector evaluate(int first, int count) {
        return averages.take(IntStream.range(first, first + count).toArray(), count);
    }
}
