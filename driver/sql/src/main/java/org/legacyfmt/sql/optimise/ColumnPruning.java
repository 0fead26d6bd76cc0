package org.legacyfmt.sql.optimise;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.WindowCall;

/** Leaves each operator only the columns and calls that something above it uses, and merges projections. */
final class ColumnPruning {
    private ColumnPruning() {}

    static Plan apply(Plan plan) {
        return prune(plan, Expressions.range(0, Nodes.width(plan)));
    }

    /** A plan that gives just the wanted columns, in their order. */
    private static Plan prune(Plan plan, BitSet wanted) {
        if (plan instanceof Plan.Scan scan) {
            ScanRequest request = scan.request();
            return new Plan.Scan(
                    scan.name(),
                    scan.table(),
                    new ScanRequest(pick(request.columns(), wanted), request.filters()),
                    pick(scan.types(), wanted));
        }
        if (plan instanceof Plan.Values values) {
            return new Plan.Values(
                    pick(values.types(), wanted),
                    values.rows().stream().map(row -> pick(row, wanted)).toList());
        }
        if (plan instanceof Plan.Union || plan instanceof Plan.Limit) {
            return Plans.mapInputs(plan, input -> prune(input, wanted));
        }
        if (plan instanceof Plan.Join join) {
            return pruneJoin(join, wanted);
        }
        if (plan instanceof Plan.AsofJoin join) {
            return pruneAsofJoin(join, wanted);
        }
        if (plan instanceof Plan.Unary unary) {
            return pruneUnary(unary, wanted);
        }
        return narrow(Plans.mapInputs(plan, ColumnPruning::apply), Expressions.range(0, Nodes.width(plan)), wanted);
    }

    private static Plan pruneUnary(Plan.Unary plan, BitSet wanted) {
        int inputWidth = Nodes.width(plan.input());
        if (plan instanceof Plan.Window && wanted.length() <= inputWidth) {
            return prune(plan.input(), wanted);
        }
        if (plan instanceof Plan.Sort sort && sort.limit() == Long.MAX_VALUE && wanted.isEmpty()) {
            return prune(plan.input(), wanted);
        }
        boolean passesInputOn = !(plan instanceof Plan.Project || plan instanceof Plan.Aggregate);
        BitSet used = passesInputOn ? wanted.get(0, inputWidth) : new BitSet();
        rebuild(plan, plan.input(), wanted, ColumnUses.noting(used));
        Plan pruned = rebuild(plan, prune(plan.input(), used), wanted, ColumnUses.within(used));
        if (pruned instanceof Plan.Project project) {
            return Nodes.project(project.input(), project.expressions());
        }
        BitSet given = (BitSet) wanted.clone();
        if (plan instanceof Plan.Aggregate aggregate) {
            if (aggregate.keys().isEmpty() && wanted.isEmpty()) {
                return Plans.ONE_ROW;
            }
            given.set(0, aggregate.keys().size());
        } else {
            given.or(used);
            if (!(plan instanceof Plan.Window)) {
                given.set(inputWidth, Nodes.width(plan));
            }
        }
        return narrow(pruned, given, wanted);
    }

    /** The operator over another input, without the expressions and calls that are not wanted. */
    private static Plan rebuild(Plan.Unary plan, Plan input, BitSet wanted, ColumnUses uses) {
        if (plan instanceof Plan.Project project) {
            return new Plan.Project(
                    input,
                    pick(project.expressions(), wanted).stream().map(uses::move).toList());
        }
        if (plan instanceof Plan.Filter filter) {
            return Nodes.filter(input, List.of(uses.move(filter.condition())));
        }
        if (plan instanceof Plan.Sort sort) {
            return new Plan.Sort(input, uses.moveOrder(sort.keys()), sort.limit());
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            List<AggregateCall> calls =
                    pick(aggregate.calls(), from(wanted, aggregate.keys().size()));
            return new Plan.Aggregate(
                    input,
                    uses.move(aggregate.keys()),
                    calls.stream().map(uses::move).toList());
        }
        if (plan instanceof Plan.Window window) {
            List<WindowCall> calls = pick(window.calls(), from(wanted, Nodes.width(window.input())));
            return new Plan.Window(
                    input,
                    uses.move(window.partitionKeys()),
                    uses.moveOrder(window.orderKeys()),
                    calls.stream().map(uses::move).toList());
        }
        if (plan instanceof Plan.Unnest unnest) {
            return new Plan.Unnest(input, uses.move(unnest.arrays()));
        }
        Plan.Correlate each = (Plan.Correlate) plan;
        return new Plan.Correlate(
                each.type(), input, uses.move(each.arguments()), each.subQuery(), each.subQueryTypes());
    }

    private static Plan pruneJoin(Plan.Join join, BitSet wanted) {
        int leftWidth = Nodes.width(join.left());
        Expression residual = join.residual();
        BitSet used = withKeys(wanted, join.keys(), leftWidth);
        if (residual != null) {
            used.or(residual.columns());
        }
        Plan pruned = new Plan.Join(
                join.type(),
                prune(join.left(), used.get(0, leftWidth)),
                prune(join.right(), from(used, leftWidth)),
                join.keys().stream().map(key -> move(key, used, leftWidth)).toList(),
                residual == null ? null : ColumnUses.within(used).move(residual),
                join.buildsLeft());
        return narrow(pruned, used, wanted);
    }

    private static Plan pruneAsofJoin(Plan.AsofJoin join, BitSet wanted) {
        int leftWidth = Nodes.width(join.left());
        BitSet used = withKeys(withKeys(wanted, join.keys(), leftWidth), List.of(join.match()), leftWidth);
        Plan pruned = new Plan.AsofJoin(
                join.keepsUnmatched(),
                prune(join.left(), used.get(0, leftWidth)),
                prune(join.right(), from(used, leftWidth)),
                join.keys().stream().map(key -> move(key, used, leftWidth)).toList(),
                move(join.match(), used, leftWidth),
                join.looksBack(),
                join.inclusive());
        return narrow(pruned, used, wanted);
    }

    private static BitSet withKeys(BitSet columns, List<JoinKey> keys, int leftWidth) {
        BitSet used = (BitSet) columns.clone();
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
