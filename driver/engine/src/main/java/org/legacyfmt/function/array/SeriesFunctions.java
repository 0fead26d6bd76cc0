package org.legacyfmt.function.array;

import static org.legacyfmt.expression.Trait.RETURNS_SET;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.ValueLimits;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/** {@code generate_series}, which includes its end, and {@code range}, which does not. */
public final class SeriesFunctions {
    private SeriesFunctions() {}

    public static void define(FunctionRegistry registry) {
        Map<String, Function<Invocation, Expression>> overloads = ImmutableMap.of(
                "integer",
                call -> integers(call.with(Constant.of(0), call.argument(0), Constant.of(1))),
                "integer, integer[, integer]",
                call -> integers(call.withDefaults(3, Constant.of(1))),
                "decimal, decimal[, decimal]",
                call -> decimals(call.withDefaults(3, Constant.of(1))),
                "timestamp, timestamp, interval",
                SeriesFunctions::times,
                "time, time, interval",
                SeriesFunctions::times);
        registry.defineSet(
                "generate_subscripts",
                "array, integer",
                "",
                call -> call.call(
                        "generate_series",
                        Constant.of(1),
                        call.call("array_length", call.argument(0), call.argument(1))));
        overloads.forEach((signature, series) -> {
            registry.define("range", signature, series);
            registry.define("generate_series", signature, series);
            registry.defineSet("generate_series", signature, "", series);
        });
    }

    private static Expression integers(Invocation call) {
        return listing(call, DataType.BIGINT, values -> {
            long step = (Long) values[2];
            long start = (Long) values[0];
            return series(call, values, Long.signum(step), index -> advance(start, step, index));
        });
    }

    /** The product may overflow though the sum does not. */
    private static long advance(long start, long step, int index) {
        return Math.multiplyHigh(step, index) == (step * index) >> (Long.SIZE - 1)
                ? Math.addExact(start, step * index)
                : BigInteger.valueOf(step)
                        .multiply(BigInteger.valueOf(index))
                        .add(BigInteger.valueOf(start))
                        .longValueExact();
    }

    /** An array is bounded like any other. Rows are computed only as they are read, so there may be far more of them. */
    private static Expression listing(Invocation call, DataType element, Function<Object[], List<Object>> series) {
        DataType type = DataType.array(element);
        if (!call.traits().contains(RETURNS_SET)) {
            return call.strict(type, values -> {
                List<Object> elements = series.apply(values);
                ValueLimits.checkElements(elements.size());
                return List.copyOf(elements);
            });
        }
        return call.named(call.name() + "_rows").kernel(type, () -> (arguments, size) -> {
            VectorBuilder results = new VectorBuilder(type, size);
            for (int row = 0; row < size; row++) {
                int current = row;
                Object[] values = IntStream.range(0, arguments.length)
                        .mapToObj(i -> Values.get(call.type(i), arguments[i], current))
                        .filter(Objects::nonNull)
                        .toArray();
                results.append(values.length < arguments.length ? null : series.apply(values));
            }
            return results.build();
        });
    }

    private static Expression decimals(Invocation call) {
        DataType type =
                CommonTypes.asDecimal(CommonTypes.of(call.name(), Lists.transform(call.arguments(), Expression::type)));
        Invocation cast = call.with(
                call.arguments().stream().map(each -> Casts.cast(each, type)).toArray(Expression[]::new));
        return listing(cast, type, values -> {
            BigDecimal step = (BigDecimal) values[2];
            return series(
                    call,
                    values,
                    step.signum(),
                    index -> step.multiply(BigDecimal.valueOf(index)).add((BigDecimal) values[0]));
        });
    }

    /** Adds the step to each element in turn, as PostgreSQL does, so the 31st of a month becomes the 28th for good. */
    private static IntFunction<Object> stepping(LocalDateTime start, Interval step) {
        List<LocalDateTime> known = new ArrayList<>(List.of(start));
        return index -> {
            ValueLimits.checkElements(index / 2);
            while (known.size() <= index) {
                known.add(known.get(known.size() - 1)
                        .plusMonths(step.months())
                        .plusDays(step.days())
                        .plus(step.time()));
            }
            return known.get(index);
        };
    }

    private static Expression times(Invocation call) {
        DataType ends = CommonTypes.of(call.name(), List.of(call.type(0), call.type(1)));
        int stepScale = call.type(2).kind() == Kind.DURATION
                ? call.type(2).scale()
                : call.constant(2) instanceof Interval step ? Constant.scaleOf(step.time()) : DataType.NANO_SCALE;
        DataType type = DataType.temporal(ends.kind(), Math.max(ends.scale(), stepScale));
        return listing(call, type, values -> {
            Interval step = values[2] instanceof Duration length ? new Interval(0, 0, length) : (Interval) values[2];
            Duration fixed = step.time().plusDays(step.days());
            int direction = step.length().compareTo(Duration.ZERO);
            if (step.months() != 0
                    && (values[0] instanceof Duration || fixed.compareTo(Duration.ZERO) * (long) step.months() < 0)) {
                throw call.invalid("cannot step by " + step);
            }
            IntFunction<Object> evenly = index -> values[0] instanceof LocalDateTime start
                    ? start.plus(fixed.multipliedBy(index))
                    : ((Duration) values[0]).plus(fixed.multipliedBy(index));
            return series(
                    call,
                    values,
                    Integer.signum(direction),
                    step.months() == 0 ? evenly : stepping((LocalDateTime) values[0], step));
        });
    }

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
        int size = countWhile(isInSeries);
        if (size == Integer.MAX_VALUE) {
            throw new QueryException(SqlState.OVER_LIMIT, "A series would have more than two billion rows");
        }
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                return elements.apply(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    /** The first index that fails the test, by galloping and then binary search. */
    private static int countWhile(IntPredicate test) {
        int low = 0;
        int high = 1;
        while (high < Integer.MAX_VALUE && test.test(high - 1)) {
            low = high;
            high = Ints.saturatedCast(2L * high);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
