package org.legacyfmt.sql.aggregate;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.plan.AggregateFunction;

/** SUM and AVG, in types that cannot overflow. */
final class Sums {
    /** The digits of the greatest row count. */
    private static final int HEADROOM = 19;

    private Sums() {}

    static Expression sum(AggregateUse use, Expression value) {
        DataType type = value.type();
        Accumulation rows = use.accumulation();
        return switch (type.kind()) {
            case NULL, BOOLEAN -> sum(use, Casts.cast(value, DataType.INTEGER));
            case TINYINT, SMALLINT, INTEGER -> rows.call(AggregateFunction.SUM, DataType.BIGINT, value);
            case BIGINT, DECIMAL -> {
                int digits = Math.max(
                        DataType.MAX_DECIMAL_PRECISION,
                        CommonTypes.asDecimal(type).precision() + HEADROOM);
                yield rows.call(AggregateFunction.SUM, DataType.decimal(digits, type.scale()), value);
            }
            case REAL, DOUBLE -> rows.pick(AggregateFunction.SUM, Casts.cast(value, DataType.DOUBLE));
            case TIME, DURATION ->
                rows.pick(
                        AggregateFunction.SUM,
                        type.kind() == Kind.TIME ? Casts.cast(value, DataType.hours(type.scale())) : value);
            case INTERVAL -> sumOfIntervals(use, value);
            default -> throw use.mismatch(value);
        };
    }

    static Expression average(AggregateUse use) {
        Expression value = use.onlyArgument();
        if (!CommonTypes.isPointInTime(value.type().kind())) {
            Expression mean = average(use, value);
            return value.type().kind() == Kind.TIME
                    ? Casts.cast(mean, DataType.time(mean.type().scale()))
                    : mean;
        }
        DataType time = CommonTypes.of("avg", List.of(value.type(), DataType.timestamp(0)));
        Constant origin = new Constant(LocalDateTime.of(2000, 1, 1, 0, 0), time);
        return Arithmetic.add(origin, average(use, Arithmetic.subtract(Casts.cast(value, time), origin)));
    }

    /** Of a value and its weight, over the rows in which neither is NULL. */
    static Expression weightedAverage(AggregateUse use) {
        List<Expression> pair = use.arguments(2, 2);
        Accumulation whole = use.accumulation()
                .where(Logic.and(pair.stream().map(Conditions::isNotNull).toList()));
        AggregateUse ofPairs = new AggregateUse(use.form(), use.operands(), whole, use.isWindow());
        // An integer becomes a decimal, so that neither the product overflows nor the quotient is cut.
        Expression weight =
                Casts.cast(pair.get(1), CommonTypes.asDecimal(pair.get(1).type()));
        return Arithmetic.divide(
                sum(ofPairs, Arithmetic.multiply(pair.get(0), weight)),
                Conditions.nullIf(sum(ofPairs, weight), Constant.of(0)));
    }

    private static Expression average(AggregateUse use, Expression value) {
        Expression sum = sum(use, value);
        return Arithmetic.divide(
                Casts.cast(sum, CommonTypes.asDecimal(sum.type())),
                Conditions.nullIf(use.accumulation().count(value), Constant.of(0)));
    }

    /** Months, days and time add up separately. */
    private static Expression sumOfIntervals(AggregateUse use, Expression value) {
        List<Expression> sums = List.of(
                sum(use, field("MONTHS", DataType.INTEGER, value, interval -> (long) interval.months())),
                sum(use, field("DAYS", DataType.INTEGER, value, interval -> (long) interval.days())),
                sum(use, field("TIME", DataType.DURATION, value, Interval::time)));
        return Calls.strict(
                "INTERVAL",
                DataType.INTERVAL,
                sums,
                fields -> new Interval(
                        Math.toIntExact((Long) fields[0]), Math.toIntExact((Long) fields[1]), (Duration) fields[2]));
    }

    private static Expression field(String name, DataType type, Expression value, Function<Interval, Object> getter) {
        return Calls.strict("INTERVAL_" + name, type, List.of(value), values -> getter.apply((Interval) values[0]));
    }
}
