package org.legacyfmt.expression;

import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;

/** Evaluates {@link Logic}. */
final class LogicEvaluator implements Evaluator {
    private final long decisive;
    private final List<Evaluator> operands;
    private final Buffers buffers = new Buffers();
    private final Gatherer gatherer = new Gatherer();
    private final SelectedBatch view = new SelectedBatch(false);

    LogicEvaluator(boolean isAnd, List<Evaluator> operands) {
        this.decisive = isAnd ? 0 : 1;
        this.operands = operands;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        long[] results = buffers.longs(size);
        boolean[] nulls = buffers.flags(size);
        int[] undecided = buffers.allRows(size);
        Arrays.fill(results, 0, size, decisive);
        Arrays.fill(nulls, 0, size, false);
        boolean sawNull = false;
        int count = size;
        for (int next = 0; next < operands.size() && count > 0; next++) {
            LongVector operand =
                    (LongVector) gatherer.flatten(operands.get(next).evaluate(view.of(batch, undecided, count)));
            sawNull |= operand.mayHaveNulls();
            count = dropDecided(operand, undecided, count, nulls);
        }
        fillUndecided(results, undecided, count);
        return new LongVector(results, sawNull ? nulls : null, size);
    }

    private void fillUndecided(long[] results, int[] undecided, int count) {
        for (int i = 0; i < count; i++) {
            results[undecided[i]] = 1 - decisive;
        }
    }

    private int dropDecided(LongVector operand, int[] undecided, int count, boolean[] nulls) {
        long[] values = operand.values();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = undecided[i];
            boolean isNull = operand.isNull(i);
            boolean stays = isNull || values[i] != decisive;
            nulls[row] = stays && (nulls[row] || isNull);
            undecided[kept] = row;
            kept += stays ? 1 : 0;
        }
        return kept;
    }
}
