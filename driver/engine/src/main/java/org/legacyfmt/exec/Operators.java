package org.legacyfmt.exec;

import com.google.common.collect.Lists;
import java.util.List;
import org.legacyfmt.exec.aggregate.Aggregation;
import org.legacyfmt.exec.aggregate.GroupingSetsOperator;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.join.AsofJoinOperator;
import org.legacyfmt.exec.join.HashJoin;
import org.legacyfmt.exec.store.Spool;
import org.legacyfmt.exec.stream.CorrelateOperator;
import org.legacyfmt.exec.stream.FilterOperator;
import org.legacyfmt.exec.stream.LimitOperator;
import org.legacyfmt.exec.stream.Projection;
import org.legacyfmt.exec.stream.RecursionOperator;
import org.legacyfmt.exec.stream.TableScan;
import org.legacyfmt.exec.stream.UnionAll;
import org.legacyfmt.exec.stream.UnnestOperator;
import org.legacyfmt.exec.stream.ValuesOperator;
import org.legacyfmt.exec.window.WindowOperator;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.PlanVisitor;

/** Finds the operator for each node of a plan. */
record Operators(Scope scope, boolean ordered) implements PlanVisitor<Source> {
    /** See {@link Scope#start}. */
    static Source start(Plan plan, Scope scope, boolean ordered) {
        return plan.accept(new Operators(scope, ordered));
    }

    @Override
    public Source visitScan(Plan.Scan scan) {
        return new TableScan(scan, List.of(), scope);
    }

    @Override
    public Source visitValues(Plan.Values values) {
        return Source.of(lane -> new ValuesOperator(values));
    }

    @Override
    public Source visitFilter(Plan.Filter filter) {
        return filter.input() instanceof Plan.Scan scan && scope.optimised()
                ? new TableScan(scan, Logic.conjuncts(filter.condition()), scope)
                : scope.start(filter.input(), ordered).through(scope, () -> new FilterOperator(filter.condition()));
    }

    @Override
    public Source visitProject(Plan.Project project) {
        return scope.start(project.input(), ordered).through(scope, () -> new Projection(project.expressions()));
    }

    @Override
    public Source visitAggregate(Plan.Aggregate aggregate) {
        return Aggregation.start(aggregate, scope, ordered);
    }

    @Override
    public Source visitGroupingSets(Plan.GroupingSets sets) {
        return GroupingSetsOperator.start(sets, scope, ordered);
    }

    @Override
    public Source visitJoin(Plan.Join join) {
        return HashJoin.start(join, scope, ordered);
    }

    @Override
    public Source visitAsofJoin(Plan.AsofJoin join) {
        return AsofJoinOperator.start(join, scope, ordered);
    }

    @Override
    public Source visitCorrelate(Plan.Correlate correlate) {
        return Source.of(lane -> new CorrelateOperator(correlate, scope, ordered));
    }

    @Override
    public Source visitSort(Plan.Sort sort) {
        return SortOperator.start(sort, scope);
    }

    @Override
    public Source visitLimit(Plan.Limit limit) {
        return Source.of(lane -> new LimitOperator(limit, scope));
    }

    @Override
    public Source visitWindow(Plan.Window window) {
        return WindowOperator.start(window, scope, ordered);
    }

    @Override
    public Source visitUnion(Plan.Union union) {
        return new UnionAll(Lists.transform(union.inputs(), input -> own -> own.start(input, ordered)), scope);
    }

    @Override
    public Source visitUnnest(Plan.Unnest unnest) {
        return scope.start(unnest.input(), ordered).through(scope, () -> new UnnestOperator(unnest));
    }

    @Override
    public Source visitRecursion(Plan.Recursion recursion) {
        return Source.of(lane -> new RecursionOperator(recursion, scope));
    }

    @Override
    public Source visitWorkTable(Plan.WorkTable table) {
        return scope.readTable(table.name());
    }

    @Override
    public Source visitWith(Plan.With with) {
        Spool rows = new Spool(scope, with.query().types(), own -> own.start(with.query(), true));
        return scope.withTable(with.id(), rows::read).start(with.body(), ordered);
    }

    @Override
    public Source visitCteScan(Plan.CteScan scan) {
        return scope.readTable(scan.id()).through(scope, () -> batch -> Columns.view(batch, scan.columns()));
    }
}
