package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/**
 * Moves an unnest beneath an inner join, into the side whose arrays it reads, where a condition relates its elements to
 * the other side. That condition can then be a key of the join, which would otherwise be a product.
 */
final class UnnestPushdown {
    private UnnestPushdown() {}

    /** A plan with the same columns and rows; empty if the unnest should stay. */
    static Optional<Plan> apply(Plan.Unnest unnest, List<Expression> conditions) {
        Plan source = unnest.input();
        List<Expression> inputs = Plans.columns(source);
        while (source instanceof Plan.Project project && Expressions.inlinesOnce(inputs, project.expressions())) {
            inputs = Expressions.inline(inputs, project.expressions());
            source = project.input();
        }
        if (!(source instanceof Plan.Join join && join.type() == JoinType.INNER)
                || !inputs.stream().allMatch(Expression::isDeterministic)) {
            return Optional.empty();
        }
        List<Expression> arrays = unnest.arrays().stream().map(inputs::get).toList();
        // Beneath a join that drops rows, the arrays would be computed for more of them.
        if (!Nodes.conditions(join).isEmpty() && !arrays.stream().allMatch(Traits::isHarmless)) {
            return Optional.empty();
        }
        int leftWidth = Nodes.width(join.left());
        for (boolean intoLeft : List.of(true, false)) {
            BitSet side = intoLeft ? Expressions.range(0, leftWidth) : Expressions.range(leftWidth, Nodes.width(join));
            if (arrays.stream().allMatch(array -> Expressions.readsOnly(array, side))
                    && relatesToOtherSide(conditions, inputs, side)) {
                return Optional.of(move(join, intoLeft, inputs, arrays));
            }
        }
        return Optional.empty();
    }

    private static boolean relatesToOtherSide(List<Expression> conditions, List<Expression> inputs, BitSet side) {
        return conditions.stream()
                .map(Expression::columns)
                .anyMatch(read -> read.length() > inputs.size()
                        && read.get(0, inputs.size()).stream()
                                .anyMatch(column -> !Expressions.readsOnly(inputs.get(column), side)));
    }

    private static Plan move(Plan.Join join, boolean intoLeft, List<Expression> inputs, List<Expression> arrays) {
        Plan side = intoLeft ? join.left() : join.right();
        int first = intoLeft ? 0 : Nodes.width(join.left());
        int width = Nodes.width(side);
        Plan unnested = new Plan.Unnest(
                new Plan.Project(side, concat(Plans.columns(side), Expressions.shift(arrays, -first))),
                IntStream.range(width, width + arrays.size()).boxed().toList());
        int added = Nodes.width(unnested) - width;
        UnaryOperator<List<Expression>> moved = values -> values.stream()
                .map(value -> value.moveColumns(column -> column < first + width ? column : column + added))
                .toList();
        Plan joined = Nodes.join(
                JoinType.INNER,
                intoLeft ? unnested : join.left(),
                intoLeft ? join.right() : unnested,
                moved.apply(Nodes.conditions(join)),
                false);
        return new Plan.Project(
                joined,
                concat(
                        moved.apply(inputs),
                        Plans.columns(joined).subList(first + width + arrays.size(), first + width + added)));
    }
}
