package org.legacyfmt.function.scalar;

import com.google.common.collect.ImmutableMap;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;

/** {@code generate_series}, which includes its end, and {@code range}, which does not. */
final class SeriesFunctions {
    private SeriesFunctions() {}

    static void define(FunctionRegistry registry) {
        Map<String, Function<Invocation, Expression>> overloads = ImmutableMap.of(
                "integer",
                call -> integers(call.with(Constant.of(0), call.argument(0), Constant.of(1))),
                "integer, integer[, integer]",
                call -> integers(call.withDefaults(3, Constant.of(1))),
                "timestamp, timestamp, interval",
                SeriesFunctions::times,
                "time, time, interval",
                SeriesFunctions::times);
        overloads.forEach((signature, series) -> {
            registry.define("range", signature, series);
            registry.define("generate_series", signature, series);
            registry.defineSet("generate_series", signature, "", series);
        });
    }

    private static Expression integers(Invocation call) {
        return call.strict(DataType.array(DataType.BIGINT), values -> {
            long step = (Long) values[2];
            return series(
                    call,
                    values,
                    Long.signum(step),
                    index -> BigInteger.valueOf(step)
                            .multiply(BigInteger.valueOf(index))
                            .add(BigInteger.valueOf((Long) values[0]))
                            .longValueExact());
        });
    }

    private static Expression times(Invocation call) {
        DataType ends = CommonTypes.of(call.name(), List.of(call.type(0), call.type(1)));
        int stepScale = call.type(2).kind() == Kind.DURATION
                ? call.type(2).scale()
                : call.constant(2) instanceof Interval step ? Constant.scaleOf(step.time()) : DataType.NANO_SCALE;
        DataType type = DataType.temporal(ends.kind(), Math.max(ends.scale(), stepScale));
        return call.strict(DataType.array(type), values -> {
            Interval step = values[2] instanceof Duration length ? new Interval(0, 0, length) : (Interval) values[2];
            Duration fixed = step.time().plusDays(step.days());
            int direction = step.length().compareTo(Duration.ZERO);
            if (step.months() != 0
                    && (values[0] instanceof Duration || fixed.compareTo(Duration.ZERO) * (long) step.months() < 0)) {
                throw call.invalid("cannot step by " + step);
            }
            return series(
                    call,
                    values,
                    Integer.signum(direction),
                    index -> values[0] instanceof LocalDateTime start
                            ? start.plusMonths((long) step.months() * index).plus(fixed.multipliedBy(index))
                            : ((Duration) values[0]).plus(fixed.multipliedBy(index)));
        });
    }

    /** Each element is computed from the start, so that a series of month ends does not drift. */
    private static List<Object> series(Invocation call, Object[] values, int direction, IntFunction<Object> elements) {
        if (direction == 0) {
            throw call.invalid("the step is zero");
        }
        int beyond = call.name().equals("range") ? 0 : 1;
        IntPredicate isInSeries = index -> {
            try {
                return Integer.signum(ValueOrder.compare(elements.apply(index), values[1])) * direction < beyond;
            } catch (ArithmeticException | DateTimeException e) {
                // What is beyond the type's range is beyond the end too.
                return false;
            }
        };
        if (isInSeries.test(ValueLimits.MAX_ELEMENTS)) {
            ValueLimits.checkElements(ValueLimits.MAX_ELEMENTS + 1L);
        }
        return IntStream.iterate(0, isInSeries, index -> index + 1)
                .mapToObj(elements)
                .toList();
    }
}
