package org.legacyfmt.sql.lower;

import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.Plan;

/** Sorts the conditions of an ASOF JOIN into keys, the one inequality to match by, and tests of one side. */
final class AsofJoins {
    private final PlanBuilder left;
    private final PlanBuilder right;
    private final int leftWidth;

    /** A comparison of a left value with a right one, each over its own side's columns. */
    private record Sides(Comparison comparison, Expression left, Expression right, boolean nullsMatch) {}

    AsofJoins(PlanBuilder left, PlanBuilder right) {
        this.left = left;
        this.right = right;
        this.leftWidth = left.width();
    }

    /** The expressions are over the left and then the right columns. */
    Plan join(boolean keepsUnmatched, Expression on, List<Expression> outputs) {
        List<JoinKey> keys = new ArrayList<>();
        List<Sides> inequalities = new ArrayList<>();
        List<Expression> ofLeft = new ArrayList<>();
        for (Expression condition : Logic.conjuncts(on)) {
            if (isOfLeft(condition)) {
                ofLeft.add(condition);
            } else if (isOfRight(condition)) {
                right.filter(overRight(condition));
            } else {
                Sides sides = sidesOf(condition);
                if (sides.comparison() == Comparison.EQUAL) {
                    keys.add(new JoinKey(left.place(sides.left()), right.place(sides.right()), sides.nullsMatch()));
                } else {
                    inequalities.add(sides);
                }
            }
        }
        if (inequalities.size() != 1 || inequalities.get(0).comparison() == Comparison.NOT_EQUAL) {
            throw refusal();
        }
        Sides match = inequalities.get(0);
        // A left row that fails a test of its own gets NULL, which matches nothing.
        int leftValue = left.place(Conditions.when(Logic.and(ofLeft), match.left(), Constant.NULL));
        JoinKey values = new JoinKey(leftValue, right.place(match.right()), false);
        Comparison comparison = match.comparison();
        Plan joined = new Plan.AsofJoin(
                keepsUnmatched,
                left.plan(),
                right.plan(),
                keys,
                values,
                comparison.holds(1),
                comparison.holds(0),
                null);
        int added = left.width() - leftWidth;
        return new PlanBuilder(joined)
                .project(outputs.stream()
                        .map(output -> output.moveColumns(index -> index < leftWidth ? index : index + added))
                        .toList());
    }

    private Sides sidesOf(Expression condition) {
        String name = condition instanceof Call call ? call.name() : "";
        boolean nullsMatch = name.equals(Comparisons.NOT_DISTINCT);
        Comparison comparison =
                nullsMatch ? Comparison.EQUAL : Comparison.bySymbol(name).orElseThrow(AsofJoins::refusal);
        Expression first = condition.arguments().get(0);
        Expression second = condition.arguments().get(1);
        if (isOfLeft(first) && isOfRight(second)) {
            return new Sides(comparison, first, overRight(second), nullsMatch);
        }
        if (isOfRight(first) && isOfLeft(second)) {
            return new Sides(comparison.swapped(), second, overRight(first), nullsMatch);
        }
        throw refusal();
    }

    private boolean isOfLeft(Expression value) {
        return value.columns().length() <= leftWidth;
    }

    private boolean isOfRight(Expression value) {
        return value.columns().nextSetBit(0) >= leftWidth;
    }

    private Expression overRight(Expression value) {
        return value.moveColumns(index -> index - leftWidth);
    }

    private static QueryException refusal() {
        return new QueryException(
                SqlState.INVALID_QUERY,
                "An ASOF JOIN compares its two sides by exactly one of <, <=, > and >=, and otherwise only by =; put other conditions in WHERE");
    }
}
