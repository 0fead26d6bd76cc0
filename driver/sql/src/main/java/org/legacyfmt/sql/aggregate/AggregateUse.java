package org.legacyfmt.sql.aggregate;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;

/** One call of an aggregate, with the checks of its arguments. */
record AggregateUse(AggregateForm form, List<Expression> operands, Accumulation accumulation, boolean isWindow) {
    /** Applies the call's DISTINCT and FILTER. */
    static AggregateUse of(AggregateForm form, List<Expression> operands, Accumulation all) {
        Accumulation filtered = form.filtered() ? all.where(operands.get(form.operandCount() - 1)) : all;
        return new AggregateUse(
                form,
                operands,
                form.distinct() ? filtered.distinctOn(operands.subList(0, form.arity())) : filtered,
                false);
    }

    AggregateUse overWindow() {
        return new AggregateUse(form, operands, accumulation, true);
    }

    List<Expression> arguments() {
        return operands.subList(0, form.arity());
    }

    List<Expression> arguments(int fewest, int most) {
        if (form.arity() < fewest || form.arity() > most) {
            String count = fewest == most ? Integer.toString(most) : fewest + " to " + most;
            throw new QueryException(
                    SqlState.INVALID_QUERY, form.name() + " takes " + count + " argument(s), not " + form.arity());
        }
        return arguments();
    }

    Expression argumentOr(int index, Constant absent) {
        return index < form.arity() ? operands.get(index) : absent;
    }

    Expression onlyArgument() {
        return arguments(1, 1).get(0);
    }

    List<Expression> orderKeys() {
        return operands.subList(form.arity(), form.arity() + form.order().size());
    }

    /** The accumulation with the call's own ORDER BY. */
    Accumulation ordered() {
        return accumulation.orderedBy(orderKeys(), form.order());
    }

    Expression asDouble(Expression argument) {
        Kind kind = argument.type().kind();
        if (!kind.isNumber() && kind != Kind.NULL) {
            throw mismatch(argument);
        }
        return Casts.cast(argument, DataType.DOUBLE);
    }

    /** A DOUBLE that fails unless it is from 0 to 1. */
    Expression asFraction(Expression argument, String what) {
        return Calls.strict("FRACTION", DataType.DOUBLE, List.of(asDouble(argument)), values -> {
            double number = (Double) values[0];
            if (!(number >= 0 && number <= 1)) {
                throw new QueryException(SqlState.INVALID_ARGUMENT, what + " must be from 0 to 1");
            }
            return number;
        });
    }

    QueryException mismatch(Expression argument) {
        return new QueryException(
                SqlState.TYPE_MISMATCH, form.name() + " cannot take " + argument.type() + "; add a CAST");
    }
}
