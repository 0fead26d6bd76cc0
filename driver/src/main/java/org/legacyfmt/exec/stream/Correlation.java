package org.legacyfmt.exec.stream;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.LazyBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;

/** Plans and runs a sub-query for each row of the input. */
public final class Correlation extends LazyBatch implements Batches {
    private final Plan.Correlate plan;
    private final List<DataType> inputTypes;
    private final Scope scope;
    private final boolean ordered;
    private final Batches input;
    private final Buffers buffers = new Buffers();
    private Batch outer = Columns.NO_ROWS;
    private int row;
    private @Nullable Batches subQuery;
    private @Nullable Batch inner;
    private boolean matched;

    public Correlation(Plan.Correlate plan, Scope parent, boolean ordered) {
        super(plan.types().size());
        this.plan = plan;
        this.inputTypes = plan.input().types();
        this.scope = parent.child();
        this.ordered = ordered;
        this.input = Pipeline.of(scope, plan.input(), ordered).readAsNeeded();
    }

    @Override
    public @Nullable Batch next() {
        while (subQuery != null || nextRow()) {
            Batches running = requireNonNull(subQuery);
            inner = running.next();
            matched |= inner != null;
            if (inner != null && plan.type().keepsRight()) {
                return reset(inner.size());
            }
            running.close();
            subQuery = null;
            if (matched ? plan.type() == JoinType.SEMI : plan.type() == JoinType.ANTI || plan.type() == JoinType.LEFT) {
                return reset(1);
            }
        }
        return null;
    }

    @Override
    public void close() {
        scope.close();
    }

    @Override
    protected Vector load(int index) {
        int innerColumn = index - inputTypes.size();
        if (innerColumn >= 0) {
            return inner == null ? Columns.nulls(plan.subQueryTypes().get(innerColumn), 1) : inner.column(innerColumn);
        }
        int[] rows = buffers.ints(size());
        Arrays.fill(rows, 0, size(), row);
        return gather(index, outer.column(index), rows);
    }

    private boolean nextRow() {
        if (++row >= outer.size()) {
            Batch batch = input.next();
            outer = batch == null ? Columns.NO_ROWS : batch;
            row = 0;
            if (batch == null) {
                return false;
            }
        }
        List<@Nullable Object> arguments = new ArrayList<>();
        for (int column : plan.arguments()) {
            arguments.add(Values.get(inputTypes.get(column), outer.column(column), row));
        }
        subQuery = Pipeline.of(scope, plan.subQuery().apply(arguments), ordered).readAsNeeded();
        matched = false;
        return true;
    }
}
