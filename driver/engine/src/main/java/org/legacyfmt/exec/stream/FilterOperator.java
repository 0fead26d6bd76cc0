package org.legacyfmt.exec.stream;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.expression.Selector;
import org.legacyfmt.function.Between;
import org.legacyfmt.function.CollatedComparison;

/** Keeps the rows for which a condition holds. Other columns are decoded later, and only for those. */
public final class FilterOperator implements Stage {
    private final Selector selector;
    private final Buffers buffers = new Buffers();
    private final SelectedBatch selected = new SelectedBatch();

    public FilterOperator(Expression condition) {
        selector = Evaluators.selector(Between.joinBounds(CollatedComparison.skipKeys(condition)));
    }

    @Override
    public @Nullable Batch first(Batch input) {
        int[] rows = buffers.ints(input.size());
        int count = selector.select(input, rows);
        return count == 0 ? null : selected.of(input, rows, count);
    }
}
