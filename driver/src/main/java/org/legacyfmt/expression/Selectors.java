package org.legacyfmt.expression;

import java.util.List;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;

/** The selectors that work for any condition. */
final class Selectors {
    private Selectors() {}

    static Selector whereTrue(Evaluator condition) {
        Gatherer gatherer = new Gatherer();
        return (batch, rows) -> {
            LongVector truths = (LongVector) gatherer.flatten(condition.evaluate(batch));
            long[] values = truths.values();
            boolean[] nulls = truths.nulls();
            int size = batch.size();
            int count = 0;
            for (int row = 0; row < size; row++) {
                rows[count] = row;
                count += nulls != null && nulls[row] ? 0 : (int) values[row];
            }
            return count;
        };
    }

    /** Each selector sees only the rows that the earlier ones passed. */
    static Selector all(List<Selector> selectors, boolean decodesLate) {
        SelectedBatch view = new SelectedBatch(decodesLate);
        Buffers buffers = new Buffers();
        return (batch, rows) -> {
            int count = selectors.get(0).select(batch, rows);
            for (int next = 1; next < selectors.size() && count > 0; next++) {
                Batch remaining = view.of(batch, rows, count);
                int[] passed = buffers.ints(count);
                count = selectors.get(next).select(remaining, passed);
                for (int i = 0; i < count; i++) {
                    rows[i] = rows[passed[i]];
                }
            }
            return count;
        };
    }
}
