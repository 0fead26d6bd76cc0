package org.legacyfmt.plan;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.OuterRef;

/**
 * Finds and replaces a sub-query's references to its arguments. The sub-query of a {@link Plan.Correlate} within it has
 * arguments of its own, and is left alone.
 */
public final class OuterRefs {
    private OuterRefs() {}

    public static boolean occurIn(Expression value) {
        return !OuterRef.usedBy(value).isEmpty();
    }

    public static BitSet usedBy(Plan plan) {
        if (plan instanceof Plan.Correlate correlate) {
            return usedBy(correlate.input());
        }
        BitSet used = new BitSet();
        Plans.expressions(plan).forEach(value -> used.or(OuterRef.usedBy(value)));
        plan.inputs().forEach(input -> used.or(usedBy(input)));
        return used;
    }

    public static Expression replace(Expression value, Function<OuterRef, Expression> replacement) {
        return value instanceof OuterRef outer
                ? replacement.apply(outer)
                : Calls.fold(value.mapArguments(argument -> replace(argument, replacement)));
    }

    public static Plan replace(Plan plan, Function<OuterRef, Expression> replacement) {
        if (plan instanceof Plan.Correlate correlate) {
            return Plans.withInputs(plan, List.of(replace(correlate.input(), replacement), correlate.subQuery()));
        }
        return plan.map(input -> replace(input, replacement), value -> replace(value, replacement));
    }

    /** The sub-query for one row's boxed arguments, with the hints that those give its scans. */
    public static Plan bind(Plan.Correlate correlate, List<@Nullable Object> arguments) {
        return withHints(
                replace(correlate.subQuery(), outer -> new Constant(arguments.get(outer.index()), outer.type())));
    }

    private static Plan withHints(Plan plan) {
        return plan instanceof Plan.Filter filter && filter.input() instanceof Plan.Scan scan
                ? new Plan.Filter(scan.withHints(Hints.of(filter.condition())), filter.condition())
                : Plans.mapInputs(plan, OuterRefs::withHints);
    }
}
