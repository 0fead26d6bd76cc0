package org.legacyfmt.exec;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.aggregate.Aggregation;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.partition.SampleSort;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.sort.TopNHint;
import org.legacyfmt.exec.stream.FilterOperator;
import org.legacyfmt.exec.stream.LimitOperator;
import org.legacyfmt.exec.stream.Projection;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** ORDER BY. Groups are not first put in their own order, which only breaks ties: their positions become the last key. */
final class SortOperator {
    /** With a higher limit, few rows could be dropped early, and sorting them all on all threads is quicker. */
    private static final long MAX_TOP_N = 1 << 20;

    private SortOperator() {}

    static Source start(Plan.Sort plan, Scope scope) {
        if (plan.limit() == 0) {
            return Source.EMPTY;
        }
        Plan source = plan.input();
        List<Integer> columns = plan.keys().stream().map(SortKey::column).toList();
        while (source instanceof Plan.Project || source instanceof Plan.Filter) {
            if (source instanceof Plan.Project project) {
                columns = Columns.pick(project.expressions(), columns).stream()
                        .filter(ColumnRef.class::isInstance)
                        .map(column -> ((ColumnRef) column).index())
                        .toList();
            }
            source = ((Plan.Unary) source).input();
        }
        boolean canTie = !(source instanceof Plan.Aggregate groups
                && columns.containsAll(Columns.range(0, groups.keys().size())));
        if (!(source instanceof Plan.Aggregate) || !canTie || !scope.optimised()) {
            Pipeline rows = Pipeline.of(scope, TopNHint.hintedInput(plan, scope), canTie);
            return sort(scope, plan.types(), plan.keys(), plan.limit(), canTie, rows);
        }
        List<DataType> types = NumberedBatch.types(plan.types());
        List<SortKey> keys = Columns.append(plan.keys(), RowOrder.ascending(types.size() - 1));
        return sort(
                scope,
                types,
                keys,
                plan.limit(),
                false,
                new Pipeline(scope, types.size(), own -> withPositions(plan.input(), own)));
    }

    private static Source sort(
            Scope scope, List<DataType> types, List<SortKey> keys, long limit, boolean canTie, Pipeline rows) {
        if (limit <= MAX_TOP_N) {
            return Sorter.sort(scope, types, keys, limit, rows);
        }
        Source sorted = SampleSort.sort(scope, types, keys, canTie, rows);
        return limit == Long.MAX_VALUE
                ? sorted
                : Source.of(lane -> new LimitOperator(
                        new Pipeline(scope, types.size(), unused -> sorted).readAsNeeded(), 0, limit));
    }

    private static Source withPositions(Plan plan, Scope scope) {
        if (plan instanceof Plan.Filter filter) {
            return withPositions(filter.input(), scope).through(scope, () -> new FilterOperator(filter.condition()));
        }
        if (plan instanceof Plan.Project project) {
            List<Expression> columns = Columns.append(
                    project.expressions(), new ColumnRef(project.input().types().size(), DataType.BIGINT));
            return withPositions(project.input(), scope).through(scope, () -> new Projection(columns));
        }
        return Aggregation.withPositions((Plan.Aggregate) plan, scope);
    }
}
