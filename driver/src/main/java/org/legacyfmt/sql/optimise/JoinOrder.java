package org.legacyfmt.sql.optimise;

import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;

/** Orders each tree of inner joins, and chooses the side of every join to hold in memory. */
final class JoinOrder {
    /** Holding the right side keeps the left side's order, which is worth more than a small saving. */
    private static final double ROWS_WORTH_REORDERING = 10_000;

    private final Estimator estimator = new Estimator();

    private JoinOrder() {}

    static Plan choose(Plan plan) {
        return new JoinOrder().order(plan);
    }

    /**
     * The smaller side is held. Its keys then also narrow the scans of the other side, even beneath a grouping, which is
     * what keeps a decorrelated sub-query from computing groups that no row asks for.
     */
    static boolean buildsLeft(JoinType type, double leftRows, double rightRows) {
        return leftRows < rightRows && (type == JoinType.INNER || rightRows > ROWS_WORTH_REORDERING);
    }

    private Plan order(Plan plan) {
        if (plan instanceof Plan.Join && JoinGraph.isJoinTree(plan)) {
            return new GreedyJoins(new JoinGraph(plan, this::order), estimator).plan();
        }
        Plan ordered = Nodes.mapInputs(plan, this::order);
        if (!(ordered instanceof Plan.Join join)) {
            return ordered;
        }
        boolean buildsLeft = buildsLeft(join.type(), estimator.rows(join.left()), estimator.rows(join.right()));
        return Nodes.join(join.type(), join.left(), join.right(), Nodes.conditions(join), buildsLeft);
    }
}
