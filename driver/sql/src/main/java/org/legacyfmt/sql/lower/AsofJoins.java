package org.legacyfmt.sql.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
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

/** Sorts the conditions of an ASOF JOIN into keys, tests of one side, the first inequality, by which it matches, and the rest. */
public final class AsofJoins {
    private final PlanBuilder left;
    private final PlanBuilder right;
    private final int leftWidth;

    /** A comparison of a left value with a right one, each over its own side's columns. */
    private record Sides(Comparison comparison, Expression left, Expression right, boolean nullsMatch) {}

    public AsofJoins(PlanBuilder left, PlanBuilder right) {
        this.left = left;
        this.right = right;
        this.leftWidth = left.width();
    }

    /** The expressions are over the left and then the right columns. */
    public Plan join(boolean keepsUnmatched, Expression on, List<Expression> outputs) {
        List<JoinKey> keys = new ArrayList<>();
        Sides match = null;
        List<Expression> ofLeft = new ArrayList<>();
        List<Expression> residual = new ArrayList<>();
        for (Expression condition : Logic.conjuncts(on)) {
            if (isOfLeft(condition)) {
                ofLeft.add(condition);
            } else if (isOfRight(condition)) {
                right.filter(overRight(condition));
            } else {
                Optional<Sides> sides = sidesOf(condition).filter(each -> each.comparison() != Comparison.NOT_EQUAL);
                if (sides.isPresent() && sides.get().comparison() == Comparison.EQUAL) {
                    Sides key = sides.get();
                    keys.add(new JoinKey(left.place(key.left()), right.place(key.right()), key.nullsMatch()));
                } else if (sides.isPresent() && match == null) {
                    match = sides.get();
                } else {
                    residual.add(condition);
                }
            }
        }
        if (match == null) {
            throw new QueryException(
                    SqlState.INVALID_QUERY, "An ASOF JOIN needs a comparison of its two sides by <, <=, > or >=");
        }

        // A left row that fails a test of its own gets NULL, which matches nothing.
        int leftValue = left.place(Conditions.when(Logic.and(ofLeft), match.left(), Constant.NULL));
        JoinKey values = new JoinKey(leftValue, right.place(match.right()), false);
        Comparison comparison = match.comparison();
        int added = left.width() - leftWidth;
        UnaryOperator<Expression> overJoin =
                value -> value.moveColumns(index -> index < leftWidth ? index : index + added);
        Plan joined = new Plan.AsofJoin(
                keepsUnmatched,
                left.plan(),
                right.plan(),
                keys,
                values,
                comparison.holds(1),
                comparison.holds(0),
                residual.isEmpty() ? null : overJoin.apply(Logic.and(residual)));
        return new PlanBuilder(joined).project(outputs.stream().map(overJoin).toList());
    }

    private Optional<Sides> sidesOf(Expression condition) {
        boolean nullsMatch = condition.isCallOf(Comparisons.NOT_DISTINCT);
        Optional<Comparison> comparison = nullsMatch
                ? Optional.of(Comparison.EQUAL)
                : Comparison.bySymbol(condition instanceof Call call ? call.name() : "");
        return comparison.flatMap(operator -> {
            Expression first = condition.arguments().get(0);
            Expression second = condition.arguments().get(1);
            if (isOfLeft(first) && isOfRight(second)) {
                return Optional.of(new Sides(operator, first, overRight(second), nullsMatch));
            }
            return isOfRight(first) && isOfLeft(second)
                    ? Optional.of(new Sides(operator.swapped(), second, overRight(first), nullsMatch))
                    : Optional.empty();
        });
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
}
