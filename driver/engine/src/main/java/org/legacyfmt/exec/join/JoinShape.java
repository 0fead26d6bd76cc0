package org.legacyfmt.exec.join;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Inequality;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;

/**
 * A join in terms of the side that is held in memory and the side that streams past it.
 *
 * @param givesPairs false for a semi or anti join
 * @param bounds what the condition says of the order of the two sides; for an ASOF join, its match comes first
 */
record JoinShape(
        JoinSide probe,
        JoinSide build,
        List<JoinKey> keys,
        @Nullable Expression residual,
        boolean givesPairs,
        List<Bound> bounds) {
    /** An {@link Inequality} between expressions over each side's own columns. */
    record Bound(Expression build, Expression probe, boolean buildIsBelow, Inequality source) {}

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
        return of(left, right, join.buildsLeft(), join.keys(), join.residual(), type.keepsRight(), List.of());
    }

    static JoinShape of(Plan.AsofJoin join, boolean buildsLeft) {
        JoinSide left = JoinSide.left(
                join.left(),
                join.keys(),
                join.keepsUnmatched() && !buildsLeft ? JoinSide.Alone.UNMATCHED : JoinSide.Alone.NONE);
        JoinSide right = JoinSide.right(join.right(), join.keys(), left, JoinSide.Alone.NONE);
        return of(left, right, buildsLeft, join.keys(), join.residual(), true, List.of(Inequality.matchOf(join)));
    }

    private static JoinShape of(
            JoinSide left,
            JoinSide right,
            boolean buildsLeft,
            List<JoinKey> keys,
            @Nullable Expression residual,
            boolean givesPairs,
            List<Inequality> match) {
        List<Bound> bounds = concat(match, Inequality.in(residual, left.width())).stream()
                .map(each -> buildsLeft
                        ? new Bound(each.left(), each.right(), each.leftIsBelow(), each)
                        : new Bound(each.right(), each.left(), !each.leftIsBelow(), each))
                .toList();
        return new JoinShape(buildsLeft ? right : left, buildsLeft ? left : right, keys, residual, givesPairs, bounds);
    }

    /** The bounds to index by: the first, and if there are more, another, at best the opposite end of a band. */
    List<Bound> indexedBounds() {
        return bounds.size() < 2
                ? bounds
                : List.of(
                        bounds.get(0),
                        bounds.stream()
                                .filter(each ->
                                        each.buildIsBelow() != bounds.get(0).buildIsBelow())
                                .findFirst()
                                .orElse(bounds.get(1)));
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
