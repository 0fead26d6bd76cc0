package org.legacyfmt.exec.stream;

import java.util.List;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.LazyBatch;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.CommonSubexpressions;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;

/** Computes each expression when its column is asked for. */
public final class Projection extends LazyBatch implements Stage {
    private final List<Expression> expressions;
    private final CommonSubexpressions evaluators;
    private Batch input = Columns.NO_ROWS;
    private Batch extended = Columns.NO_ROWS;

    public Projection(List<Expression> expressions) {
        super(expressions.size());
        this.expressions = expressions;
        this.evaluators = Evaluators.ofAll(expressions);
    }

    @Override
    public Batch first(Batch batch) {
        input = batch;
        extended = evaluators.extend(batch);
        return reset(batch.size());
    }

    @Override
    protected Vector load(int index) {
        return evaluators.results().get(index).evaluate(extended);
    }

    @Override
    public Vector column(int index, int[] rows, int count) {
        return expressions.get(index) instanceof ColumnRef column
                ? input.column(column.index(), rows, count)
                : super.column(index, rows, count);
    }
}
