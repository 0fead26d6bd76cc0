package org.legacyfmt.exec.join;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;

/**
 * A join in terms of the side that is held in memory and the side that streams past it.
 *
 * @param givesPairs false for a semi or anti join
 */
record JoinShape(
        JoinSide probe,
        JoinSide build,
        List<JoinKey> keys,
        @Nullable Expression residual,
        boolean givesPairs) {
    static JoinShape of(Plan.Join join) {
        JoinType type = join.type();
        JoinSide left = JoinSide.left(
                join.left(),
                join.keys(),
                switch (type) {
                    case INNER, RIGHT -> JoinSide.Alone.NONE;
                    case LEFT, FULL, ANTI -> JoinSide.Alone.UNMATCHED;
                    case SEMI -> JoinSide.Alone.MATCHED;
                });
        boolean keepsRight = type == JoinType.RIGHT || type == JoinType.FULL;
        JoinSide right = JoinSide.right(
                join.right(), join.keys(), left, keepsRight ? JoinSide.Alone.UNMATCHED : JoinSide.Alone.NONE);
        return join.buildsLeft()
                ? new JoinShape(right, left, join.keys(), join.residual(), type.keepsRight())
                : new JoinShape(left, right, join.keys(), join.residual(), type.keepsRight());
    }

    static JoinShape of(Plan.AsofJoin join) {
        JoinSide left = JoinSide.left(
                join.left(), join.keys(), join.keepsUnmatched() ? JoinSide.Alone.UNMATCHED : JoinSide.Alone.NONE);
        return new JoinShape(
                left,
                JoinSide.right(join.right(), join.keys(), left, JoinSide.Alone.NONE),
                join.keys(),
                join.residual(),
                true);
    }

    /** The columns of a pair of rows. */
    int width() {
        return probe.width() + build.width();
    }

    /** Whether all that matters of the build side is which keys it has. */
    boolean needsOnlyKeys() {
        return !givesPairs && residual == null && build.alone() == JoinSide.Alone.NONE;
    }

    boolean dropsUnmatchedProbeRows() {
        return probe.alone() != JoinSide.Alone.UNMATCHED;
    }
}
