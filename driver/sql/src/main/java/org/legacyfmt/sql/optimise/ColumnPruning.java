package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.PlanVisitor;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.WindowCall;

/** Leaves each operator only the columns and calls that something above it uses, and merges projections. */
final class ColumnPruning implements PlanVisitor<Plan> {
    private final BitSet wanted;

    private ColumnPruning(BitSet wanted) {
        this.wanted = wanted;
    }

    static Plan apply(Plan plan) {
        return prune(plan, Expressions.range(0, Nodes.width(plan)));
    }

    /** A plan that gives just the wanted columns, in their order. */
    private static Plan prune(Plan plan, BitSet wanted) {
        return plan.accept(new ColumnPruning(wanted));
    }

    @Override
    public Plan visitScan(Plan.Scan scan) {
        ScanRequest request = scan.request();
        return new Plan.Scan(
                scan.name(),
                scan.table(),
                new ScanRequest(pick(request.columns(), wanted), request.filters()),
                pick(scan.types(), wanted));
    }

    @Override
    public Plan visitValues(Plan.Values values) {
        return new Plan.Values(
                pick(values.types(), wanted),
                values.rows().stream().map(row -> pick(row, wanted)).toList());
    }

    @Override
    public Plan visitFilter(Plan.Filter filter) {
        return passingOn(filter, true, (input, uses) -> Nodes.filter(input, List.of(uses.move(filter.condition()))));
    }

    @Override
    public Plan visitProject(Plan.Project project) {
        List<Expression> kept = pick(project.expressions(), wanted);
        BitSet used = new BitSet();
        kept.forEach(expression -> used.or(expression.columns()));
        return Nodes.project(
                prune(project.input(), used),
                kept.stream().map(ColumnUses.within(used)::move).toList());
    }

    @Override
    public Plan visitAggregate(Plan.Aggregate aggregate) {
        if (aggregate.keys().isEmpty() && wanted.isEmpty()) {
            return Plans.ONE_ROW;
        }
        int keys = aggregate.keys().size();
        Plan pruned = rebuild(
                aggregate.input(),
                new BitSet(),
                (input, uses) -> new Plan.Aggregate(
                        input, uses.move(aggregate.keys()), wantedCalls(aggregate.calls(), keys, uses)));
        return narrow(pruned, wantedAnd(0, keys), wanted);
    }

    @Override
    public Plan visitGroupingSets(Plan.GroupingSets sets) {
        int keys = sets.keys().size();
        Plan pruned = rebuild(
                sets.input(),
                new BitSet(),
                (input, uses) -> new Plan.GroupingSets(
                        input, uses.move(sets.keys()), sets.sets(), wantedCalls(sets.calls(), keys, uses)));
        BitSet given = wantedAnd(0, keys);
        given.set(keys + sets.calls().size());
        return narrow(pruned, given, wanted);
    }

    @Override
    public Plan visitJoin(Plan.Join join) {
        int leftWidth = Nodes.width(join.left());
        BitSet used = usedByJoin(join.keys(), join.residual(), leftWidth);
        Plan pruned = new Plan.Join(
                join.type(),
                prune(join.left(), used.get(0, leftWidth)),
                prune(join.right(), from(used, leftWidth)),
                join.keys().stream().map(key -> move(key, used, leftWidth)).toList(),
                join.residual(),
                join.buildsLeft());
        return narrow(Plans.mapExpressions(pruned, ColumnUses.within(used)::move), used, wanted);
    }

    @Override
    public Plan visitAsofJoin(Plan.AsofJoin join) {
        int leftWidth = Nodes.width(join.left());
        BitSet used = usedByJoin(concat(join.keys(), List.of(join.match())), join.residual(), leftWidth);
        Plan pruned = new Plan.AsofJoin(
                join.keepsUnmatched(),
                prune(join.left(), used.get(0, leftWidth)),
                prune(join.right(), from(used, leftWidth)),
                join.keys().stream().map(key -> move(key, used, leftWidth)).toList(),
                move(join.match(), used, leftWidth),
                join.looksBack(),
                join.inclusive(),
                join.residual(),
                join.buildsLeft());
        return narrow(Plans.mapExpressions(pruned, ColumnUses.within(used)::move), used, wanted);
    }

    @Override
    public Plan visitCorrelate(Plan.Correlate correlate) {
        Plan subQuery = prune(correlate.subQuery(), from(wanted, Nodes.width(correlate.input())));
        return passingOn(
                correlate,
                false,
                (input, uses) ->
                        new Plan.Correlate(correlate.type(), input, uses.move(correlate.arguments()), subQuery));
    }

    @Override
    public Plan visitSort(Plan.Sort sort) {
        return sort.limit() == Long.MAX_VALUE && wanted.isEmpty()
                ? prune(sort.input(), wanted)
                : passingOn(
                        sort, true, (input, uses) -> new Plan.Sort(input, uses.moveOrder(sort.keys()), sort.limit()));
    }

    @Override
    public Plan visitLimit(Plan.Limit limit) {
        return Plans.mapInputs(limit, input -> prune(input, wanted));
    }

    @Override
    public Plan visitWindow(Plan.Window window) {
        List<WindowCall> calls = pick(window.calls(), from(wanted, Nodes.width(window.input())));
        return calls.isEmpty()
                ? prune(window.input(), wanted)
                : passingOn(
                        window,
                        false,
                        (input, uses) -> new Plan.Window(
                                input,
                                uses.move(window.partitionKeys()),
                                uses.moveOrder(window.orderKeys()),
                                calls.stream().map(uses::move).toList(),
                                window.limit()));
    }

    @Override
    public Plan visitUnion(Plan.Union union) {
        return Plans.mapInputs(union, input -> prune(input, wanted));
    }

    @Override
    public Plan visitUnnest(Plan.Unnest unnest) {
        return passingOn(unnest, true, (input, uses) -> new Plan.Unnest(input, uses.move(unnest.arrays())));
    }

    @Override
    public Plan visitRecursion(Plan.Recursion recursion) {
        return narrow(
                Plans.mapInputs(recursion, ColumnPruning::apply), Expressions.range(0, Nodes.width(recursion)), wanted);
    }

    @Override
    public Plan visitWorkTable(Plan.WorkTable table) {
        return narrow(table, Expressions.range(0, Nodes.width(table)), wanted);
    }

    @Override
    public Plan visitWith(Plan.With with) {
        Plan body = prune(with.body(), wanted);
        BitSet read = new BitSet();
        Plans.forEachNode(body, node -> {
            if (node instanceof Plan.CteScan scan && scan.id() == with.id()) {
                scan.columns().forEach(read::set);
            }
        });
        Plan renumbered = Plans.mapCteScans(
                body,
                with.id(),
                scan -> new Plan.CteScan(
                        scan.id(), scan.name(), ColumnUses.within(read).move(scan.columns()), scan.types()));
        return Plans.withInputs(with, List.of(prune(with.query(), read), renumbered));
    }

    @Override
    public Plan visitCteScan(Plan.CteScan scan) {
        return new Plan.CteScan(scan.id(), scan.name(), pick(scan.columns(), wanted), pick(scan.types(), wanted));
    }

    /**
     * Prunes a node that gives the columns of its first input, and perhaps some after them.
     *
     * @param addsAll whether the copy has all those further columns, and not just the wanted ones
     */
    private Plan passingOn(Plan plan, boolean addsAll, BiFunction<Plan, ColumnUses, Plan> copy) {
        Plan input = plan.inputs().get(0);
        int inputWidth = Nodes.width(input);
        BitSet used = wanted.get(0, inputWidth);
        Plan pruned = rebuild(input, used, copy);
        BitSet given = wantedAnd(inputWidth, addsAll ? Nodes.width(plan) : inputWidth);
        given.or(used);
        return narrow(pruned, given, wanted);
    }

    /** Copies a node twice: first to add the columns that it reads to the used ones, and then over the pruned input. */
    private static Plan rebuild(Plan input, BitSet used, BiFunction<Plan, ColumnUses, Plan> copy) {
        Plan unused = copy.apply(input, ColumnUses.noting(used));
        return copy.apply(prune(input, used), ColumnUses.within(used));
    }

    private List<AggregateCall> wantedCalls(List<AggregateCall> calls, int first, ColumnUses uses) {
        return pick(calls, wanted.get(first, first + calls.size())).stream()
                .map(uses::move)
                .toList();
    }

    private BitSet wantedAnd(int from, int to) {
        BitSet columns = (BitSet) wanted.clone();
        columns.set(from, to);
        return columns;
    }

    private BitSet usedByJoin(List<JoinKey> keys, @Nullable Expression residual, int leftWidth) {
        BitSet used = residual == null ? new BitSet() : residual.columns();
        used.or(wanted);
        for (JoinKey key : keys) {
            used.set(key.left());
            used.set(leftWidth + key.right());
        }
        return used;
    }

    private static JoinKey move(JoinKey key, BitSet used, int leftWidth) {
        return new JoinKey(
                ColumnUses.within(used).move(key.left()),
                ColumnUses.within(from(used, leftWidth)).move(key.right()),
                key.nullsMatch());
    }

    /** From a plan that has the {@code given} ones of the original columns, takes those wanted. */
    private static Plan narrow(Plan plan, BitSet given, BitSet wanted) {
        List<Integer> positions =
                ColumnUses.within(given).move(wanted.stream().boxed().toList());
        return Nodes.project(plan, Nodes.pick(plan, positions));
    }

    private static BitSet from(BitSet columns, int first) {
        return columns.get(first, Math.max(first, columns.length()));
    }

    private static <T extends @Nullable Object> List<T> pick(List<T> items, BitSet positions) {
        return positions.stream().mapToObj(items::get).toList();
    }
}
