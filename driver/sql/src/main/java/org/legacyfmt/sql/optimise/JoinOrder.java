package org.legacyfmt.sql.optimise;

import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.plan.Inequality;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Orders each tree of inner joins, and chooses the side of every join to hold in memory. */
final class JoinOrder {
    /** Holding the right side keeps the left side's order, which is worth more than a small saving. */
    private static final double ROWS_WORTH_REORDERING = 10_000;

    /** A grouping on the build side gets no dynamic filter and must compute every group, so a group counts as this many rows. */
    private static final double WEIGHT_OF_GROUP = 4;

    /** The left rows of an ASOF join that are likely to fit in one chunk, and in few enough to scan the right for each. */
    private static final double ROWS_OF_ONE_CHUNK = 500_000;

    private static final double ROWS_OF_FEW_CHUNKS = 16_000_000;

    private final Estimator estimator = new Estimator();

    private final Cancellation cancellation;

    private JoinOrder(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    static Plan choose(Plan plan, Cancellation cancellation) {
        return new JoinOrder(cancellation).order(plan);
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
            return new GreedyJoins(new JoinGraph(plan, this::order), estimator).plan(cancellation);
        }
        if (plan instanceof Plan.With with) {
            Plan query = order(with.query());
            estimator.define(with.id(), query);
            return Plans.withInputs(with, List.of(query, order(with.body())));
        }
        Plan ordered = Plans.mapInputs(plan, this::order);
        if (ordered instanceof Plan.AsofJoin asof) {
            return new Plan.AsofJoin(
                    asof.keepsUnmatched(),
                    asof.left(),
                    asof.right(),
                    asof.keys(),
                    asof.match(),
                    asof.looksBack(),
                    asof.inclusive(),
                    asof.residual(),
                    holdsLeft(asof));
        }
        if (!(ordered instanceof Plan.Join join)) {
            return ordered;
        }
        boolean buildsLeft = buildsLeft(
                join.type(), join.left(), estimator.rows(join.left()), join.right(), estimator.rows(join.right()));
        return Nodes.join(join.type(), join.left(), join.right(), Nodes.conditions(join), buildsLeft);
    }

    /** Holding the left side of an ASOF join narrows the right one, but reads it once for each chunk of the left. */
    private boolean holdsLeft(Plan.AsofJoin join) {
        double leftRows = estimator.rows(join.left());
        if (leftRows > 2 * estimator.rows(join.right()) || !Plans.isDeterministic(join.right())) {
            return false;
        }
        return leftRows <= ROWS_OF_ONE_CHUNK
                || (SemiJoinReduction.isScan(join.right())
                        && ((leftRows <= ROWS_OF_FEW_CHUNKS && Inequality.hasOnlyTolerance(join))
                                || join.keys().stream()
                                        .anyMatch(key -> isPartitionedBy(join.left(), key.left())
                                                && isPartitionedBy(join.right(), key.right()))));
    }

    private static boolean isPartitionedBy(Plan plan, int column) {
        return SemiJoinReduction.isScan(plan)
                && SemiJoinReduction.inOrder(plan, column, false).isPresent();
    }
}
