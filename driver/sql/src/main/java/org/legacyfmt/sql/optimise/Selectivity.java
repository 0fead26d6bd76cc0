package org.legacyfmt.sql.optimise;

import static org.legacyfmt.expression.Trait.SELECTIVE;

import java.util.List;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;

/** Guesses the share of rows that pass a condition. No format keeps statistics, so these are rules of thumb. */
final class Selectivity {
    private static final double EQUAL = 0.1;
    private static final double RANGE = 1.0 / 3;
    private static final double UNKNOWN = 0.5;

    private Selectivity() {}

    static double of(List<Expression> conjuncts) {
        return conjuncts.stream().mapToDouble(Selectivity::of).reduce(1, (a, b) -> a * b);
    }

    static double of(Expression condition) {
        List<Expression> operands = condition.arguments();
        if (condition instanceof Logic logic) {
            return logic.isAnd()
                    ? of(operands)
                    : 1 - operands.stream().mapToDouble(each -> 1 - of(each)).reduce(1, (a, b) -> a * b);
        }
        if (condition.isCallOf(Conditions.NOT)) {
            return 1 - of(operands.get(0));
        }
        if (condition.isCallOf(Comparisons.IN)
                && operands.get(1) instanceof Constant set
                && set.value() instanceof List<?> members) {
            // The longer the list, the more values its column is likely to have.
            return Math.min(UNKNOWN, EQUAL * Math.sqrt(members.size()));
        }
        if (Expressions.isEquality(condition) || (condition instanceof Call call && call.has(SELECTIVE))) {
            return EQUAL;
        }
        return Expressions.comparison(condition)
                .map(operator -> operator == Comparison.NOT_EQUAL ? 1 - EQUAL : RANGE)
                .orElse(UNKNOWN);
    }
}
