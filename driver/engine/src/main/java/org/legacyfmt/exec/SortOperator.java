package org.legacyfmt.exec;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.aggregate.Aggregation;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.stream.FilterOperator;
import org.legacyfmt.exec.stream.Projection;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Plan;

/** ORDER BY. Groups are not first put in their own order, which only breaks ties: their positions become the last key. */
final class SortOperator {
    private SortOperator() {}

    static Source start(Plan.Sort plan, Scope scope) {
        Plan source = plan.input();
        while (source instanceof Plan.Filter || source instanceof Plan.Project) {
            source = source.inputs().get(0);
        }
        if (!(source instanceof Plan.Aggregate) || !scope.optimised() || plan.limit() == 0 || !Sorter.canTie(plan)) {
            return Sorter.sort(plan, scope).source();
        }
        List<DataType> types = NumberedBatch.types(plan.types());
        Sorter sorter = new Sorter(
                scope, types, Columns.append(plan.keys(), RowOrder.ascending(types.size() - 1)), plan.limit());
        new Pipeline(scope, types.size(), own -> withPositions(plan.input(), own)).drain(sorter::lane);
        return sorter.source();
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
