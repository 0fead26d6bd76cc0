package org.legacyfmt.sql.optimise;

import java.util.List;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Orders each tree of inner joins, and chooses the side of every join to hold in memory. */
final class JoinOrder {
    /** Holding the right side keeps the left side's order, which is worth more than a small saving. */
    private static final double ROWS_WORTH_REORDERING = 10_000;

    /** Holding groups means computing them all, so one counts as this many rows. */
    private static final double WEIGHT_OF_GROUP = 4;

    private final Estimator estimator = new Estimator();

    private JoinOrder() {}

    static Plan choose(Plan plan) {
        return new JoinOrder().order(plan);
    }

    /**
     * The smaller side is held. Its keys then also narrow the scans of the other side, even beneath a grouping, which is
     * what keeps a decorrelated sub-query from computing groups that no row asks for.
     */
    static boolean buildsLeft(JoinType type, Plan left, double leftRows, Plan right, double rightRows) {
        double toHoldRight = weight(right) * rightRows;
        return weight(left) * leftRows < toHoldRight && (type == JoinType.INNER || toHoldRight > ROWS_WORTH_REORDERING);
    }

    private static double weight(Plan side) {
        if (side instanceof Plan.Project || side instanceof Plan.Filter) {
            return weight(side.inputs().get(0));
        }
        return side instanceof Plan.Aggregate groups && !groups.keys().isEmpty() ? WEIGHT_OF_GROUP : 1;
    }

    private Plan order(Plan plan) {
        if (plan instanceof Plan.Join && JoinGraph.isJoinTree(plan)) {
            return new GreedyJoins(new JoinGraph(plan, this::order), estimator).plan();
        }
        if (plan instanceof Plan.With with) {
            Plan query = order(with.query());
            estimator.define(with.id(), query);
            return Plans.withInputs(with, List.of(query, order(with.body())));
        }
        Plan ordered = Plans.mapInputs(plan, this::order);
        if (!(ordered instanceof Plan.Join join)) {
            return ordered;
        }
        boolean buildsLeft = buildsLeft(
                join.type(), join.left(), estimator.rows(join.left()), join.right(), estimator.rows(join.right()));
        return Nodes.join(join.type(), join.left(), join.right(), Nodes.conditions(join), buildsLeft);
    }
}
