package org.legacyfmt.sql.aggregate;

import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.sql.lower.Direction;

/**
 * A call of an aggregate or a window function without its operands, which are the arguments, then the keys to order by,
 * and then the filter if there is one.
 */
public record AggregateForm(
        String name, int arity, boolean distinct, List<Direction> order, boolean filtered, boolean ignoresNulls) {
    /** GROUPING depends on the grouping set, not on the rows. */
    public boolean isGrouping() {
        return name.equals("grouping") || name.equals("grouping_id");
    }

    public int operandCount() {
        return arity + order.size() + (filtered ? 1 : 0);
    }

    /** Computes operands only for the rows that pass FILTER: on the others they could fail, as {@code 1 / x} does. */
    List<Expression> guarded(List<Expression> operands) {
        if (!filtered) {
            return operands;
        }
        Expression filter = Conditions.of(operands.get(operandCount() - 1));
        List<Expression> guarded = new ArrayList<>();
        for (Expression operand : operands.subList(0, operandCount() - 1)) {
            boolean isComputed =
                    !operand.arguments().isEmpty() && !operand.columns().isEmpty();
            guarded.add(isComputed ? Conditions.when(filter, operand, Constant.NULL) : operand);
        }
        guarded.add(filter);
        return guarded;
    }
}
