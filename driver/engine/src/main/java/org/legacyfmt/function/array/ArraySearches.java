package org.legacyfmt.function.array;

import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;
import static org.legacyfmt.expression.Trait.NULLABLE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Keys;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/** Functions that compare the elements of arrays, by their collation if they have one. */
public final class ArraySearches {
    private interface SearchingBody {
        @Nullable
        Object apply(Comparator<@Nullable Object> order, List<?> items, @Nullable Object[] values);
    }

    private ArraySearches() {}

    public static void define(FunctionRegistry registry) {
        registry.define(
                "array_position list_position",
                "array, any[, integer]",
                call -> searching(
                        call,
                        1,
                        type -> DataType.BIGINT,
                        (order, items, values) ->
                                positions(order, items, values).findFirst().orElse(null)),
                CALLED_ON_NULL,
                NULLABLE);
        registry.define(
                "array_positions",
                "array, any",
                call -> searching(
                        call,
                        1,
                        type -> DataType.array(DataType.BIGINT),
                        (order, items, values) ->
                                positions(order, items, values).toList()),
                CALLED_ON_NULL);
        registry.define(
                "array_contains list_contains contains",
                "array, any",
                call -> searching(
                        call,
                        1,
                        type -> DataType.BOOLEAN,
                        (order, items, values) -> values[1] == null
                                ? null
                                : (Object) positions(order, items, values)
                                        .findAny()
                                        .isPresent()));
        registry.define(
                "array_remove",
                "array, any",
                call -> searching(
                        call,
                        1,
                        DataType::array,
                        (order, items, values) -> items.stream()
                                .filter(item -> order.compare(item, values[1]) != 0)
                                .toList()),
                CALLED_ON_NULL);
        registry.define(
                "array_replace",
                "array, any, any",
                call -> searching(
                        call,
                        2,
                        DataType::array,
                        (order, items, values) -> items.stream()
                                .map(item -> order.compare(item, values[1]) == 0 ? values[2] : item)
                                .toList()),
                CALLED_ON_NULL);
        registry.define(
                "list_distinct array_distinct",
                "array",
                call -> searching(
                        call,
                        0,
                        DataType::array,
                        (order, items, values) -> items.stream()
                                .filter(Objects::nonNull)
                                .filter(new TreeSet<>(order)::add)
                                .toList()));
        registry.define(
                "width_bucket",
                "any, array",
                call -> searching(
                        call.with(call.argument(1), call.argument(0)).named("bounds_reached"),
                        1,
                        type -> DataType.BIGINT,
                        (order, bounds, values) -> values[1] == null
                                ? null
                                : (Object) bounds.stream()
                                        .filter(bound -> order.compare(bound, values[1]) <= 0)
                                        .count()));
        registry.define("@> list_has_all array_has_all", "array, array", call -> overlapping(call, true));
        registry.define("<@", "array, array", call -> call.call("@>", call.argument(1), call.argument(0)));
        registry.define("&& list_has_any array_has_any", "array, array", call -> overlapping(call, false));
    }

    /** The array comes first, and so many values like its elements after it. The result is NULL for a NULL array. */
    private static Expression searching(
            Invocation call, int wanted, UnaryOperator<DataType> resultType, SearchingBody body) {
        DataType element = call.type(0).element();
        List<Expression> arguments = new ArrayList<>(call.arguments());
        List<Expression> sought = arguments.subList(1, 1 + wanted);
        sought.replaceAll(value -> CommonTypes.readAs(value, element));
        DataType common =
                sought.stream().map(Expression::type).reduce(element, (left, right) -> common(call, left, right));
        sought.replaceAll(value -> Casts.cast(value, common));
        arguments.set(0, Casts.cast(call.argument(0), DataType.array(common)));
        return call.with(arguments.toArray(Expression[]::new)).statefulNullable(resultType.apply(common), () -> {
            Comparator<@Nullable Object> order = Keys.order(common);
            return values -> values[0] instanceof List<?> items ? body.apply(order, items, values) : null;
        });
    }

    /** A NULL is found too. */
    private static Stream<Long> positions(
            Comparator<@Nullable Object> order, List<?> items, @Nullable Object[] values) {
        long from = values.length > 2 && values[2] instanceof Long start ? Math.max(1, start) : 1;
        return LongStream.rangeClosed(from, items.size())
                .filter(number -> order.compare(items.get((int) number - 1), values[1]) == 0)
                .boxed();
    }

    /** Whether all elements of the second array are in the first, or any is. A NULL is in no array. */
    private static Expression overlapping(Invocation call, boolean all) {
        DataType left = ArrayFunctions.innermost(call.type(0));
        DataType common = common(call, left, ArrayFunctions.innermost(call.type(1)));
        Invocation cast = call.with(call.arguments().stream()
                .map(array -> Casts.cast(array, holding(array.type(), common)))
                .toArray(Expression[]::new));
        return cast.stateful(DataType.BOOLEAN, () -> {
            Comparator<@Nullable Object> order = Keys.order(common);
            return values -> {
                Set<Object> present = new TreeSet<>(order);
                ArrayFunctions.leaves(cast.type(0), values[0])
                        .filter(Objects::nonNull)
                        .forEach(present::add);
                Stream<@Nullable Object> sought = ArrayFunctions.leaves(cast.type(1), values[1]);
                return all ? sought.allMatch(present::contains) : sought.anyMatch(present::contains);
            };
        });
    }

    private static DataType holding(DataType type, DataType innermost) {
        return type.kind() == Kind.ARRAY ? DataType.array(holding(type.element(), innermost)) : innermost;
    }

    private static DataType common(Invocation call, DataType left, DataType right) {
        return Comparisons.meetAsReals(left, right) ? DataType.REAL : CommonTypes.of(call.name(), List.of(left, right));
    }
}
