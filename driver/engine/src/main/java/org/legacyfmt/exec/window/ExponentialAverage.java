package org.legacyfmt.exec.window;

import java.util.List;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.plan.WindowCall;

/** EMA, as q's {@code ema}: a partition's first value starts the average, and a NULL leaves it as it is. */
final class ExponentialAverage implements WindowFunction {
    private final RowSpans partition;
    private final PageCursor arguments;
    private double average;
    private boolean isEmpty = true;
    private int next;

    ExponentialAverage(WindowCall.Ema call, PartitionedRows rows) {
        this.partition = rows.partitions();
        this.arguments = rows.cursor(List.of(call.value(), call.weight()));
    }

    @Override
    public Vector evaluate(int first, int count) {
        while (next < first) {
            step();
        }
        double[] results = new double[count];
        boolean[] nulls = new boolean[count];
        for (int i = 0; i < count; i++) {
            step();
            results[i] = average;
            nulls[i] = isEmpty;
        }
        return new DoubleVector(results, nulls, count);
    }

    private void step() {
        isEmpty |= partition.moveTo(next);
        int at = arguments.seek(next++);
        DoubleVector values = (DoubleVector) arguments.column(0);
        DoubleVector weights = (DoubleVector) arguments.column(1);
        if (!values.isNull(at) && !weights.isNull(at)) {
            double weight = weights.values()[at];
            average = isEmpty ? values.values()[at] : (1 - weight) * average + weight * values.values()[at];
            isEmpty = false;
        }
    }
}
