package org.legacyfmt.sql.lower;

import java.util.BitSet;
import java.util.function.Function;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.OuterRef;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Finds and replaces a sub-query's references to its arguments. */
final class OuterRefs {
    private OuterRefs() {}

    static boolean occurIn(Expression value) {
        return !OuterRef.usedBy(value).isEmpty();
    }

    static BitSet usedBy(Plan plan) {
        BitSet used = new BitSet();
        Plans.expressions(plan).forEach(value -> used.or(OuterRef.usedBy(value)));
        plan.inputs().forEach(input -> used.or(usedBy(input)));
        return used;
    }

    static Expression replace(Expression value, Function<OuterRef, Expression> replacement) {
        return value instanceof OuterRef outer
                ? replacement.apply(outer)
                : Calls.fold(value.mapArguments(argument -> replace(argument, replacement)));
    }

    static Plan replace(Plan plan, Function<OuterRef, Expression> replacement) {
        return Plans.mapExpressions(
                Plans.mapInputs(plan, input -> replace(input, replacement)), value -> replace(value, replacement));
    }
}
