package org.legacyfmt.sql.aggregate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.sql.lower.Direction;
import org.legacyfmt.sql.lower.PlanBuilder;

/**
 * Collects the engine's aggregates that one SQL aggregate is made of, such as SUM and COUNT for AVG. In the expressions that it gives, column
 * {@code i} is the result of call {@code i}.
 *
 * @param calls shared by all aggregates of one operator
 */
public record Accumulation(
        PlanBuilder rows,
        List<AggregateCall> calls,
        Expression filter,
        List<Expression> distinct,
        List<SortKey> order) {

    /** The constructor of rows, whose result is never NULL. */
    static final String ROW = "row";

    public static Accumulation of(PlanBuilder rows, List<AggregateCall> calls) {
        return new Accumulation(rows, calls, Constant.TRUE, List.of(), List.of());
    }

    public Accumulation where(Expression condition) {
        return new Accumulation(rows, calls, Logic.and(List.of(filter, condition)), distinct, order);
    }

    Accumulation distinctOn(List<Expression> values) {
        // The fields of a row tell it apart as well as the row does, and need not be boxed.
        List<Expression> fields = values.stream()
                .flatMap(value -> value.isCallOf(ROW) && !value.arguments().isEmpty()
                        ? value.arguments().stream()
                        : Stream.of(value))
                .toList();
        return new Accumulation(rows, calls, filter, fields, order);
    }

    Accumulation orderedBy(List<Expression> values, List<Direction> directions) {
        List<SortKey> keys = IntStream.range(0, values.size())
                .mapToObj(index -> rows.placeSortKey(values.get(index), directions.get(index)))
                .toList();
        return new Accumulation(rows, calls, filter, distinct, keys);
    }

    public Expression count(Expression... arguments) {
        return call(
                AggregateFunction.COUNT,
                DataType.BIGINT,
                Arrays.stream(arguments).filter(value -> !value.isCallOf(ROW)).toArray(Expression[]::new));
    }

    /** A call whose result is one of its first argument's values. */
    public Expression pick(AggregateFunction function, Expression... arguments) {
        return call(function, arguments[0].type(), arguments);
    }

    public Expression call(AggregateFunction function, DataType type, Expression... arguments) {
        boolean seesOrder = switch (function) {
            case FIRST, LAST, MODE, PERCENTILE_DISC, STRING_AGG, ARRAY_AGG -> true;
            default -> false;
        };
        boolean ignoresRepeats = switch (function) {
            case MIN, MAX, BIT_AND, BIT_OR -> true;
            default -> false;
        };
        AggregateCall call = new AggregateCall(
                function,
                type,
                rows.place(List.of(arguments)),
                filter.equals(Constant.TRUE) ? null : rows.place(filter),
                ignoresRepeats ? List.of() : rows.placeKeys(distinct),
                seesOrder ? order : List.of());
        if (!calls.contains(call)) {
            calls.add(call);
        }
        return new ColumnRef(calls.indexOf(call), type);
    }
}
