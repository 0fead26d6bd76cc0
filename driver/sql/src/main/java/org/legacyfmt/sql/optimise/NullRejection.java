package org.legacyfmt.sql.optimise;

import java.util.BitSet;
import java.util.function.Predicate;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Conditions;

/** Tells whether a condition rejects, or an expression gives, NULL when some columns are NULL, whatever the others hold. */
final class NullRejection {
    private NullRejection() {}

    /** Whether the condition cannot be true. */
    static boolean rejects(Expression condition, BitSet nulls) {
        if (condition instanceof Logic logic) {
            Predicate<Expression> rejecting = operand -> rejects(operand, nulls);
            return logic.isAnd()
                    ? logic.arguments().stream().anyMatch(rejecting)
                    : logic.arguments().stream().allMatch(rejecting);
        }
        if (condition.isCallOf(Conditions.NOT) && condition.arguments().get(0).isCallOf(Conditions.IS_NULL)) {
            return isNull(condition.arguments().get(0).arguments().get(0), nulls);
        }
        return isNull(condition, nulls) || fold(condition, nulls).equals(Constant.FALSE);
    }

    static boolean isNull(Expression expression, BitSet nulls) {
        if (expression instanceof Call call && call.isStrict()) {
            return call.arguments().stream().anyMatch(argument -> isNull(argument, nulls));
        }
        return fold(expression, nulls) instanceof Constant constant && constant.value() == null;
    }

    private static Expression fold(Expression expression, BitSet nulls) {
        return expression.mapColumns(column -> nulls.get(column.index()) ? new Constant(null, column.type()) : column);
    }
}
