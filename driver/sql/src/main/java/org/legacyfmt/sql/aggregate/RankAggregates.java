package org.legacyfmt.sql.aggregate;

import static org.legacyfmt.function.Arithmetic.add;
import static org.legacyfmt.function.Arithmetic.multiply;
import static org.legacyfmt.function.Arithmetic.subtract;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.sql.lower.Direction;

/** The aggregates of a value's rank: percentiles, the median and the mode. */
record RankAggregates(AggregateUse use, Expression value, Expression fraction, boolean descending) {
    private static final Constant HALF = Constant.ofValue(new BigDecimal("0.5"));
    private static final Constant ONE = Constant.of(1);

    static void define(Aggregates.Definer define) {
        define.as("percentile_cont quantile_cont", use -> of(use).forEachFraction(RankAggregates::continuous));
        define.as("percentile_disc quantile_disc quantile", use -> of(use).forEachFraction(RankAggregates::discrete));
        define.as("median", use -> new RankAggregates(use, use.onlyArgument(), HALF, false).median());
        define.as("mode", RankAggregates::mode);
    }

    /** From {@code (fraction) WITHIN GROUP (ORDER BY value)} or {@code (value, fraction)}. */
    private static RankAggregates of(AggregateUse use) {
        List<Direction> order = use.form().order();
        if (order.size() + use.form().arity() != 2 || order.size() > 1) {
            throw new QueryException(
                    SqlState.INVALID_QUERY, "Write " + use.form().name() + "(fraction) WITHIN GROUP (ORDER BY value)");
        }
        Expression first = use.operands().get(0);
        Expression second = use.operands().get(1);
        return order.isEmpty()
                ? new RankAggregates(use, first, second, false)
                : new RankAggregates(use, second, first, order.get(0).descending());
    }

    /** A constant array of fractions gives an array of percentiles, or NULL for no rows. */
    private Expression forEachFraction(Function<RankAggregates, Expression> percentile) {
        if (fraction.type().kind() != Kind.ARRAY
                || !(fraction instanceof Constant array && array.value() instanceof List<?> fractions)) {
            return percentile.apply(this);
        }
        List<Expression> results = fractions.stream()
                .map(each -> percentile.apply(new RankAggregates(
                        use, value, new Constant(each, array.type().element()), descending)))
                .toList();
        Expression hasRows =
                Comparisons.compare(Comparison.GREATER, use.accumulation().count(value), Constant.of(0));
        return Conditions.when(hasRows, Functions.call("array", results, Instant.EPOCH), Constant.NULL);
    }

    private Expression median() {
        return hasValuesBetween() ? continuous() : discrete();
    }

    private boolean hasValuesBetween() {
        Kind kind = value.type().kind();
        return kind.isNumber() || kind.isScaled() || kind == Kind.DATE || kind == Kind.NULL;
    }

    private Expression continuous() {
        if (!hasValuesBetween()) {
            throw use.mismatch(value);
        }
        Accumulation rows = use.accumulation();
        Expression ascending = descending ? subtract(ONE, fraction) : fraction;
        Expression key = value.type().kind() == Kind.DATE ? Casts.cast(value, DataType.timestamp(0)) : value;
        Expression low = rows.pick(AggregateFunction.PERCENTILE_FLOOR, key, checked(ascending));
        Expression high = rows.pick(AggregateFunction.PERCENTILE_CEILING, key, checked(ascending));
        Expression share = ascending instanceof Constant ? ascending : rows.pick(AggregateFunction.MIN, ascending);
        Expression last = subtract(rows.count(key), ONE);
        // The engine chose the two values by the fraction as a DOUBLE, so the weight counts from its choice.
        Expression lowPosition = Calls.strict(
                "FLOOR_POSITION",
                DataType.BIGINT,
                List.of(use.asDouble(share), last),
                values -> AggregateFunction.PERCENTILE_FLOOR.percentileIndex((Double) values[0], (Long) values[1] + 1));
        Expression weight = subtract(multiply(share, last), lowPosition);
        boolean isExact = key.type().kind().isExactNumber();
        Expression start = isExact ? Casts.cast(low, CommonTypes.asDecimal(low.type())) : low;
        // Floats go by weights alone, since their difference may be infinite.
        Expression between = key.type().kind().isFloating()
                ? add(multiply(low, subtract(ONE, weight)), multiply(high, weight))
                : add(start, multiply(subtract(high, start), weight));
        return Conditions.when(Comparisons.compare(Comparison.EQUAL, low, high), low, between);
    }

    private Expression discrete() {
        return ranked(use, value, descending).pick(AggregateFunction.PERCENTILE_DISC, value, checked(fraction));
    }

    /** The most frequent value; of several, the first in order. */
    private static Expression mode(AggregateUse use) {
        List<Direction> order = use.form().order();
        Expression value =
                use.form().arity() == 0 && order.size() == 1 ? use.orderKeys().get(0) : use.onlyArgument();
        boolean descending = !order.isEmpty() && order.get(0).descending();
        // With DISTINCT, all values are as frequent.
        return use.form().distinct()
                ? ranked(use, value, descending)
                        .distinctOn(List.of())
                        .where(Conditions.isNotNull(value))
                        .pick(AggregateFunction.FIRST, value)
                : ranked(use, value, descending).pick(AggregateFunction.MODE, value);
    }

    private static Accumulation ranked(AggregateUse use, Expression value, boolean descending) {
        return use.accumulation().orderedBy(List.of(value), List.of(new Direction(descending, false)));
    }

    private Expression checked(Expression share) {
        return use.asFraction(share, "A percentile's fraction");
    }
}
