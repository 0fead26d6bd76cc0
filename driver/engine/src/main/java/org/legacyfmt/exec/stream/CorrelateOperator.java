package org.legacyfmt.exec.stream;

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
import org.legacyfmt.exec.stream.SubQueryCache.Answer;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.OuterRefs;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Runs a sub-query for each row of the input, unless its answer for the same arguments is remembered. */
public final class CorrelateOperator extends LazyBatch implements Batches {
    private final Plan.Correlate plan;
    private final List<DataType> inputTypes;
    private final List<DataType> subQueryTypes;
    private final boolean isRepeatable;
    private final Scope scope;
    private final boolean ordered;
    private final Batches input;
    private final SubQueryCache answers;
    private final Buffers buffers = new Buffers();

    private Batch outer = Columns.NO_ROWS;
    private int row;
    private @Nullable Batches subQuery;
    private boolean matched;
    /** The running sub-query's rows so far, for as long as they are worth remembering. */
    private @Nullable Answer answer;

    /** The rows being given: their places in the outer batch, and the sub-query's columns unless those are NULL. */
    private int[] outerRows = new int[0];

    private @Nullable Batch inner;

    public CorrelateOperator(Plan.Correlate plan, Scope parent, boolean ordered) {
        super(plan.types().size());
        this.plan = plan;
        this.inputTypes = plan.input().types();
        this.subQueryTypes = plan.subQuery().types();
        this.isRepeatable = parent.optimised() && Plans.isDeterministic(plan.subQuery());
        this.scope = parent.child();
        this.ordered = ordered;
        this.input = Pipeline.of(scope, plan.input(), ordered).readAsNeeded();
        this.answers = new SubQueryCache(plan.type().keepsRight() ? subQueryTypes : List.of(), scope);
    }

    @Override
    public @Nullable Batch next() {
        while (hasRow()) {
            int count = subQuery == null && answers.find(arguments()) != null ? takeRemembered() : run();
            if (count > 0) {
                return reset(count);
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
            return inner == null ? Columns.nulls(subQueryTypes.get(innerColumn), 1) : inner.column(innerColumn);
        }
        return gather(index, outer.column(index), outerRows);
    }

    private boolean hasRow() {
        while (row >= outer.size()) {
            Batch batch = input.next();
            outer = batch == null ? Columns.NO_ROWS : batch;
            row = 0;
            if (batch == null) {
                return false;
            }
        }
        return true;
    }

    /** Takes outer rows for as long as their answers are known, and says how many rows they give. */
    private int takeRemembered() {
        outerRows = buffers.ints(outer.size() - row);
        List<Answer> taken = new ArrayList<>();
        for (; row < outer.size(); row++) {
            Answer known = answers.find(arguments());
            if (known == null) {
                break;
            }
            if (keepsOuterRow(known.matched())) {
                outerRows[taken.size()] = row;
                taken.add(known);
            }
        }
        inner = answers.asBatch(taken);
        return taken.size();
    }

    /** Takes one step of the current row's sub-query, and says how many rows that gives. */
    private int run() {
        Batches running = subQuery == null ? start() : subQuery;
        Batch found = running.next();
        inner = found;
        if (found != null) {
            answer = answer == null || matched
                    ? null
                    : answers.answerOf(found, plan.type().keepsRight());
            matched = true;
            if (plan.type().keepsRight()) {
                return repeatRow(found.size());
            }
        }
        running.close();
        subQuery = null;
        if (answer != null) {
            answers.remember(arguments(), answer);
        }
        boolean isGiven = matched && plan.type().keepsRight();
        int count = repeatRow(!isGiven && keepsOuterRow(matched) ? 1 : 0);
        row++;
        return count;
    }

    private Batches start() {

        matched = false;
        answer = isRepeatable ? Answer.NO_ROW : null;
        subQuery =
                Pipeline.of(scope, OuterRefs.bind(plan, arguments()), ordered).readAsNeeded();
        return subQuery;
    }

    private int repeatRow(int count) {
        outerRows = buffers.ints(count);
        Arrays.fill(outerRows, 0, count, row);
        return count;
    }

    private boolean keepsOuterRow(boolean hasMatch) {
        return plan.type() == JoinType.LEFT || hasMatch != (plan.type() == JoinType.ANTI);
    }

    private List<@Nullable Object> arguments() {
        List<@Nullable Object> arguments = new ArrayList<>(plan.arguments().size());
        for (int column : plan.arguments()) {
            arguments.add(Values.get(inputTypes.get(column), outer.column(column), row));
        }
        return arguments;
    }
}
