package org.legacyfmt.sql.optimise;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Stops a join from padding rows with NULLs where something above it would throw those rows away. */
final class OuterJoinSimplification {
    private OuterJoinSimplification() {}

    static Plan tighten(Plan plan) {
        return tighten(plan, nulls -> false);
    }

    /** The test says whether a row is of no use above if the given columns are all NULL. */
    private static Plan tighten(Plan plan, Predicate<BitSet> useless) {
        if (plan instanceof Plan.Filter filter) {
            return Nodes.withInput(
                    filter,
                    tighten(filter.input(), useless.or(nulls -> NullRejection.rejects(filter.condition(), nulls))));
        }
        if (plan instanceof Plan.Project project) {
            return Nodes.withInput(project, tighten(project.input(), through(project.expressions(), useless)));
        }
        if (plan instanceof Plan.Join join) {
            return tighten(join, useless);
        }
        if (plan instanceof Plan.AsofJoin join) {
            BitSet right = Expressions.range(Nodes.width(join.left()), Nodes.width(join));
            boolean keepsUnmatched = join.keepsUnmatched() && !useless.test(right);
            return Nodes.asofJoin(join, keepsUnmatched, tighten(join.left(), useless), tighten(join.right()));
        }
        boolean passesRowsOn =
                plan instanceof Plan.Union || (plan instanceof Plan.Sort sort && sort.limit() == Long.MAX_VALUE);
        return Plans.mapInputs(plan, input -> passesRowsOn ? tighten(input, useless) : tighten(input));
    }

    private static Predicate<BitSet> through(List<Expression> outputs, Predicate<BitSet> useless) {
        return nulls -> useless.test(IntStream.range(0, outputs.size())
                .filter(output -> NullRejection.isNull(outputs.get(output), nulls))
                .collect(BitSet::new, BitSet::set, BitSet::or));
    }

    private static Plan tighten(Plan.Join join, Predicate<BitSet> useless) {
        int leftWidth = Nodes.width(join.left());
        JoinType type = join.type();
        if (type.keepsRight()) {
            boolean left = Nodes.preservesLeft(type) && !useless.test(Expressions.range(leftWidth, Nodes.width(join)));
            boolean right = Nodes.preservesRight(type) && !useless.test(Expressions.range(0, leftWidth));
            type = left ? (right ? JoinType.FULL : JoinType.LEFT) : (right ? JoinType.RIGHT : JoinType.INNER);
        }
        Expression condition = Logic.and(Nodes.conditions(join));
        Predicate<BitSet> unmatched = nulls -> NullRejection.rejects(condition, nulls);
        Predicate<BitSet> onLeft = forSide(useless, unmatched, Nodes.preservesLeft(type), Nodes.preservesRight(type));
        Predicate<BitSet> onRight = forSide(
                useless, unmatched, Nodes.preservesRight(type), Nodes.preservesLeft(type) || !type.keepsRight());
        return new Plan.Join(
                type,
                tighten(join.left(), onLeft),
                tighten(join.right(), nulls -> onRight.test(shift(nulls, leftWidth))),
                join.keys(),
                join.residual(),
                join.buildsLeft());
    }

    private static Predicate<BitSet> forSide(
            Predicate<BitSet> useless, Predicate<BitSet> unmatched, boolean isPreserved, boolean isOptional) {
        return nulls -> (!isOptional && useless.test(nulls)) || (!isPreserved && unmatched.test(nulls));
    }

    private static BitSet shift(BitSet columns, int distance) {
        return columns.stream().map(column -> column + distance).collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
