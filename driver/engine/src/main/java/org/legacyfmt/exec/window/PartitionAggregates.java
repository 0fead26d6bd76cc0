package org.legacyfmt.exec.window;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.WindowCall;

/** Turns aggregates over whole partitions into a grouping that is joined back to the rows, so that nothing is sorted. */
final class PartitionAggregates {
    /** No WITH query of a statement has a negative id. */
    private static final int INPUT = -1;

    private PartitionAggregates() {}

    /** Where other calls need the sort anyway, it takes only those that would have to hold a partition in memory. */
    static Optional<Plan> rewrite(Plan.Window plan) {
        if (plan.keepsInputOrder()) {
            return Optional.of(join(plan.input(), plan.partitionKeys(), plan.calls()));
        }
        List<WindowCall> holistic = plan.calls().stream()
                .filter(call -> call instanceof WindowCall.Aggregated aggregated
                        && aggregated.frame().isWholePartition(!plan.orderKeys().isEmpty())
                        && !CallNeeds.dependsOnOrder(aggregated.call())
                        && (CallNeeds.isHolistic(aggregated.call())
                                || !aggregated.call().distinctKeys().isEmpty()))
                .toList();
        if (holistic.isEmpty()) {
            return Optional.empty();
        }
        List<WindowCall> others =
                plan.calls().stream().filter(call -> !holistic.contains(call)).toList();
        Plan joined = join(plan.input(), plan.partitionKeys(), holistic);
        // ROW_NUMBER is never computed here. It keeps the rows in the order that the plan promises.
        Plan all = new Plan.Window(
                joined, plan.partitionKeys(), plan.orderKeys(), concat(others, List.of(WindowCall.Rank.ROW_NUMBER)));
        int width = plan.input().types().size();
        List<WindowCall> computed = concat(holistic, others);
        return Optional.of(pick(
                all,
                width,
                plan.calls().stream()
                        .map(call -> width + computed.indexOf(call))
                        .toList()));
    }

    private static Plan join(Plan input, List<Integer> keys, List<WindowCall> calls) {
        Plan rows = isCheapToRepeat(input) ? input : Plan.CteScan.of(INPUT, "window", input.types());
        Plan groups = new Plan.Aggregate(
                rows,
                keys,
                calls.stream()
                        .map(call -> ((WindowCall.Aggregated) call).call())
                        .toList());
        List<JoinKey> on = IntStream.range(0, keys.size())
                .mapToObj(key -> new JoinKey(keys.get(key), key, true))
                .toList();
        int width = input.types().size();
        Plan joined = pick(
                new Plan.Join(JoinType.INNER, rows, groups, on, null, false),
                width,
                Columns.range(width + keys.size(), width + keys.size() + calls.size()));
        return isCheapToRepeat(input)
                ? joined
                : new Plan.With(INPUT, "window", Plan.Materialization.ALWAYS, input, joined);
    }

    /** Reading a table again costs less than keeping its rows. */
    private static boolean isCheapToRepeat(Plan plan) {
        return plan instanceof Plan.Scan
                || ((plan instanceof Plan.Filter || plan instanceof Plan.Project)
                        && Plans.expressions(plan).stream().allMatch(Expression::isDeterministic)
                        && isCheapToRepeat(((Plan.Unary) plan).input()));
    }

    /** The first {@code width} columns, and then the given ones. */
    private static Plan pick(Plan plan, int width, List<Integer> results) {
        return new Plan.Project(plan, Columns.pick(Plans.columns(plan), concat(Columns.range(0, width), results)));
    }
}
