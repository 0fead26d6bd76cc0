package org.legacyfmt.sql.optimise;

import com.google.common.math.LongMath;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.SortKey;

/**
 * Semi-join reduction, for queries that want a few rows from an operator that would read a whole table for them. A short look ahead
 * finds the keys that matter, and a semi join with those narrows the scan. That keeps the order of the rows, so a client
 * that pages by asking again for more gets the same first rows.
 */
final class SemiJoinReduction {
    private static final long FEW_ROWS = 100_000;

    private SemiJoinReduction() {}

    static Plan narrow(Plan plan) {
        if (plan instanceof Plan.Limit limit && LongMath.saturatedAdd(limit.offset(), limit.count()) <= FEW_ROWS) {
            return Nodes.withInput(limit, forFirst(limit.offset() + limit.count(), limit.input()));
        }
        if (plan instanceof Plan.Sort sort
                && sort.limit() <= FEW_ROWS
                && !sort.keys().isEmpty()
                && isScan(sort.input())) {
            SortKey first = sort.keys().get(0);
            List<JoinKey> keys = List.of(new JoinKey(first.column(), first.column(), false));
            return inOrder(sort.input(), first.column(), first.descending())
                    .map(ordered -> Nodes.withInput(
                            sort, matching(sort.input(), new Plan.Limit(ordered, 0, sort.limit()), keys)))
                    .orElse(sort);
        }
        return Plans.mapInputs(plan, SemiJoinReduction::narrow);
    }

    /** A plan whose first rows, at least so many, are those of this one. */
    private static Plan forFirst(long rows, Plan plan) {
        if (plan instanceof Plan.Project project) {
            return Nodes.withInput(project, forFirst(rows, project.input()));
        }
        if (!(plan instanceof Plan.Join join && join.type() == JoinType.LEFT && !join.buildsLeft())) {
            return narrow(plan);
        }
        Plan left = new Plan.Limit(forFirst(rows, join.left()), 0, rows);
        Plan right = narrow(join.right());
        return Plans.withInputs(join, List.of(left, isShortScan(left) ? matching(right, left, join.keys()) : right));
    }

    /** A semi join that keeps the rows of a plan whose right keys occur as left keys in a short plan. */
    private static Plan matching(Plan plan, Plan few, List<JoinKey> keys) {
        List<JoinKey> swapped = keys.stream()
                .map(key -> new JoinKey(/* left= */ key.right(), /* right= */ key.left(), key.nullsMatch()))
                .toList();
        return keys.isEmpty() ? plan : new Plan.Join(JoinType.SEMI, plan, few, swapped, null, false);
    }

    /** Whether it streams one table, and gives the same rows when it is run twice. */
    static boolean isScan(Plan plan) {
        return plan instanceof Plan.Scan
                || (isRepeatableStep(plan) && isScan(plan.inputs().get(0)));
    }

    private static boolean isShortScan(Plan plan) {
        return plan instanceof Plan.Limit limit
                ? limit.count() <= FEW_ROWS && isScan(limit.input())
                : isRepeatableStep(plan) && isShortScan(plan.inputs().get(0));
    }

    private static boolean isRepeatableStep(Plan plan) {
        return (plan instanceof Plan.Filter || plan instanceof Plan.Project)
                && Plans.expressions(plan).stream().allMatch(Expression::isDeterministic);
    }

    /** A scan's rows in the order of a column, if it is the partition column and so that costs nothing. */
    static Optional<Plan> inOrder(Plan plan, int column, boolean descending) {
        if (plan instanceof Plan.Scan scan) {
            int stored = scan.request().columns().get(column);
            return OrderedTable.isPartitionedBy(scan.table(), stored)
                    ? Optional.of(new Plan.Scan(
                            scan.name(),
                            new OrderedTable(scan.table(), stored, descending),
                            scan.request(),
                            scan.types()))
                    : Optional.empty();
        }
        Plan.Unary step = (Plan.Unary) plan;
        Expression source =
                step instanceof Plan.Project project ? project.expressions().get(column) : Nodes.column(step, column);
        return source instanceof ColumnRef beneath
                ? inOrder(step.input(), beneath.index(), descending).map(input -> Nodes.withInput(step, input))
                : Optional.empty();
    }
}
