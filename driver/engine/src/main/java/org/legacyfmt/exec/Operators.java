package org.legacyfmt.exec;

import java.util.List;
import org.legacyfmt.exec.aggregate.Aggregation;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.join.HashJoin;
import org.legacyfmt.exec.join.NearestJoin;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.stream.Concatenation;
import org.legacyfmt.exec.stream.Correlation;
import org.legacyfmt.exec.stream.Filtering;
import org.legacyfmt.exec.stream.Iteration;
import org.legacyfmt.exec.stream.Limiting;
import org.legacyfmt.exec.stream.Literals;
import org.legacyfmt.exec.stream.Projection;
import org.legacyfmt.exec.stream.TableScan;
import org.legacyfmt.exec.stream.Unnesting;
import org.legacyfmt.exec.window.Windowing;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.Plan;

/** Finds the operator for each node of a plan. */
final class Operators {
    private Operators() {}

    /** See {@link Scope#start}. */
    static Source start(Plan plan, Scope scope, boolean ordered) {
        if (plan instanceof Plan.Scan scan) {
            return new TableScan(scan, List.of(), scope);
        }
        if (plan instanceof Plan.Filter filter) {
            return filter.input() instanceof Plan.Scan scan && scope.optimised()
                    ? new TableScan(scan, Logic.conjuncts(filter.condition()), scope)
                    : scope.start(filter.input(), ordered).through(scope, () -> new Filtering(filter.condition()));
        }
        if (plan instanceof Plan.Project project) {
            return scope.start(project.input(), ordered).through(scope, () -> new Projection(project.expressions()));
        }
        if (plan instanceof Plan.Unnest unnest) {
            return scope.start(unnest.input(), ordered).through(scope, () -> new Unnesting(unnest));
        }
        if (plan instanceof Plan.Values values) {
            return Source.of(lane -> new Literals(values));
        }
        if (plan instanceof Plan.Limit limit) {
            return Source.of(lane -> new Limiting(limit, scope));
        }
        if (plan instanceof Plan.Union union) {
            return new Concatenation(union, scope, ordered);
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return Aggregation.start(aggregate, scope, ordered);
        }
        if (plan instanceof Plan.Sort sort) {
            Sorter sorter = Sorter.sort(sort, scope);
            return Source.of(lane -> sorter.read());
        }
        if (plan instanceof Plan.Window window) {
            return Windowing.start(window, scope);
        }
        if (plan instanceof Plan.Join join) {
            return HashJoin.start(join, scope, ordered);
        }
        if (plan instanceof Plan.AsofJoin join) {
            return NearestJoin.start(join, scope, ordered);
        }
        if (plan instanceof Plan.Correlate correlate) {
            return Source.of(lane -> new Correlation(correlate, scope, ordered));
        }
        if (plan instanceof Plan.Recursion recursion) {
            return Source.of(lane -> new Iteration(recursion, scope));
        }
        return scope.workTable(((Plan.WorkTable) plan).name());
    }
}
