package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Moves conditions into the inputs of a join, and copies them from one input to the other across equalities. */
final class JoinPushdown {
    /** Collects the conditions for one input, over the columns of a pair. */
    private static final class Side {
        private final Plan input;
        private final int first;
        private final BitSet columns;
        private final List<Expression> conditions = new ArrayList<>();

        Side(Plan input, int first) {
            this.input = input;
            this.first = first;
            this.columns = Expressions.range(first, first + Nodes.width(input));
        }

        /** Takes what it can, and gives back the rest. */
        List<Expression> take(List<Expression> conjuncts, boolean dropsRows) {
            Conjuncts.Split split = Conjuncts.split(conjuncts, each -> Expressions.readsOnly(each, columns), dropsRows);
            conditions.addAll(split.below());
            return split.above();
        }

        List<Expression> facts() {
            return concat(
                    Expressions.shift(PredicateInference.of(input), first), PredicateInference.harmless(conditions));
        }

        Plan filtered() {
            return FilterPushdown.push(input, Expressions.shift(conditions, -first));
        }
    }

    private JoinPushdown() {}

    static Plan push(Plan.Join join, List<Expression> conjuncts) {
        JoinType type = join.type();
        Side left = new Side(join.left(), 0);
        Side right = new Side(join.right(), Nodes.width(join.left()));
        List<Expression> on = Conjuncts.normalise(Nodes.conditions(join));
        List<Expression> above = conjuncts;
        if (type == JoinType.INNER) {
            on = Conjuncts.normalise(concat(on, above));
            above = List.of();
        } else if (type == JoinType.RIGHT) {
            above = right.take(above, false);
        } else if (type != JoinType.FULL) {
            above = left.take(above, type != JoinType.LEFT);
        }
        List<Expression> consequences = PredicateInference.consequences(
                concat(PredicateInference.harmless(on), concat(left.facts(), right.facts())));
        if (!Nodes.preservesRight(type)) {
            on = right.take(on, true);
            right.take(consequences, true);
        }
        if (!Nodes.preservesLeft(type)) {
            on = left.take(on, true);
            left.take(consequences, true);
        }
        return Nodes.filter(rejoin(join, left.filtered(), right.filtered(), on), above);
    }

    /** A condition on the right input alone would change which row is nearest, unless it follows from the left. */
    static Plan push(Plan.AsofJoin join, List<Expression> conjuncts) {
        Side left = new Side(join.left(), 0);
        Side right = new Side(join.right(), Nodes.width(join.left()));
        List<Expression> above = left.take(conjuncts, !join.keepsUnmatched());
        List<Expression> keys = Nodes.equalities(join.left(), join.right(), join.keys());
        if (!join.keepsUnmatched()) {
            List<Expression> ofResult = concat(PredicateInference.harmless(above), right.facts());
            left.take(PredicateInference.consequences(concat(keys, ofResult)), true);
        }
        List<Expression> ofLeft = left.facts();
        right.take(PredicateInference.consequences(concat(keys, ofLeft)), true);
        right.take(matchBounds(join, ofLeft), true);
        Plan filteredLeft = left.filtered();
        return Nodes.isEmpty(filteredLeft)
                ? Nodes.empty(join.types())
                : Nodes.filter(Nodes.asofJoin(join, join.keepsUnmatched(), filteredLeft, right.filtered()), above);
    }

    /** Copies a bound on the left match value to the right one: looking back from times before noon finds only such times. */
    private static List<Expression> matchBounds(Plan.AsofJoin join, List<Expression> factsOfLeft) {
        Expression leftTime = Nodes.column(join.left(), join.match().left());
        Expression rightTime =
                Nodes.column(join, Nodes.width(join.left()) + join.match().right());
        int beyond = join.looksBack() ? 1 : -1;
        Comparison within = join.looksBack() ? Comparison.LESS_OR_EQUAL : Comparison.GREATER_OR_EQUAL;
        return factsOfLeft.stream()
                .filter(fact -> Expressions.comparison(fact)
                        .filter(operator -> !operator.holds(beyond))
                        .isPresent())
                .map(Expression::arguments)
                .filter(sides -> sides.get(0).equals(leftTime) && sides.get(1) instanceof Constant)
                .map(sides -> Comparisons.compare(within, rightTime, sides.get(1)))
                .toList();
    }

    private static Plan rejoin(Plan.Join join, Plan left, Plan right, List<Expression> on) {
        JoinType type = join.type();
        if (!Nodes.isEmpty(left) && !Nodes.isEmpty(right)) {
            return Nodes.join(type, left, right, on, false);
        }
        if (Nodes.preservesLeft(type) && !Nodes.isEmpty(left)) {
            return type.keepsRight() ? new Plan.Project(left, concat(Plans.columns(left), nulls(right))) : left;
        }
        return Nodes.preservesRight(type) && !Nodes.isEmpty(right)
                ? new Plan.Project(right, concat(nulls(left), Plans.columns(right)))
                : Nodes.empty(join.types());
    }

    private static List<Expression> nulls(Plan plan) {
        return plan.types().stream()
                .<Expression>map(type -> new Constant(null, type))
                .toList();
    }
}
