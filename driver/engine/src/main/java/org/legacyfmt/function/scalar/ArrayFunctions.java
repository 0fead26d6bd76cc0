package org.legacyfmt.function.scalar;

import static org.legacyfmt.expression.Trait.NEVER_NULL;
import static org.legacyfmt.expression.Trait.NULLABLE;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Keys;

/** Arrays and rows. Elements are numbered from 1. */
final class ArrayFunctions {
    private ArrayFunctions() {}

    static void define(FunctionRegistry registry) {
        registry.define("array list_value", "[any...]", ArrayFunctions::array, NEVER_NULL);
        registry.define(
                "row",
                "any...",
                call -> call.nullable(
                        DataType.row(Lists.transform(call.arguments(), Expression::type)), ArrayFunctions::listOf),
                NEVER_NULL);
        registry.define(
                "[] array_extract list_extract element_at",
                "array, integer",
                call -> call.strict(call.type(0).element(), ArrayFunctions::element),
                NULLABLE);
        registry.define("[]", "any, integer", ArrayFunctions::field, NULLABLE);
        registry.define("cardinality array_length length len", "array", ArrayFunctions::length);
        registry.define(
                "array_length",
                "array, integer",
                call -> call.strict(DataType.BIGINT, values -> {
                    if ((Long) values[1] != 1) {
                        throw call.invalid("only dimension 1 has a length");
                    }
                    return (long) items(values[0]).size();
                }));
        registry.define("array_position list_position", "array, any", call -> position(call, false), NULLABLE);
        registry.define("array_contains list_contains contains", "array, any", call -> position(call, true));
        registry.define("array_to_string", "array, text[, text]", ArrayFunctions::join);
        registry.define(
                "array_slice list_slice",
                "array, integer, integer",
                call -> call.strict(call.type(0), ArrayFunctions::slice));
        registry.define("|| array_cat array_concat list_concat", "array, array", ArrayFunctions::concatenate);
        registry.define(
                "array_append list_append",
                "array, any",
                call -> concatenate(call.with(call.argument(0), call.call("array", call.argument(1)))));
        registry.define(
                "array_prepend list_prepend",
                "any, array",
                call -> concatenate(call.with(call.call("array", call.argument(0)), call.argument(1))));
        registry.define(
                "array_reverse list_reverse",
                "array",
                call -> call.strict(call.type(0), values -> Lists.reverse(items(values[0]))));
        registry.define("array_sort list_sort", "array", call -> ordering(call, call.type(0), sorted -> sorted));
        registry.define(
                "array_min list_min",
                "array",
                call -> ordering(call, call.type(0).element(), sorted -> end(sorted, false)),
                NULLABLE);
        registry.define(
                "array_max list_max",
                "array",
                call -> ordering(call, call.type(0).element(), sorted -> end(sorted, true)),
                NULLABLE);
        registry.define("array_sum list_sum", "array", ArrayFunctions::sum, NULLABLE);
        registry.define("array_avg list_avg", "array", ArrayFunctions::average);
    }

    private static Expression array(Invocation call) {
        if (call.count() == 0) {
            return Constant.ofValue(List.of());
        }
        List<Expression> elements = CommonTypes.unify("An array", call.arguments());
        return call.with(elements.toArray(Expression[]::new))
                .nullable(DataType.array(elements.get(0).type()), ArrayFunctions::listOf);
    }

    private static List<?> listOf(@Nullable Object[] values) {
        return Arrays.stream(values).toList();
    }

    private static List<?> items(Object array) {
        return (List<?>) array;
    }

    private static Expression length(Invocation call) {
        return call.strict(DataType.BIGINT, values -> (long) items(values[0]).size());
    }

    private static @Nullable Object element(Object[] values) {
        List<?> items = items(values[0]);
        long number = (Long) values[1];
        return number >= 1 && number <= items.size() ? items.get((int) number - 1) : null;
    }

    private static Expression field(Invocation call) {
        DataType type = call.type(0);
        if (type.kind() != Kind.ROW) {
            throw call.invalid(type + " is not an array; for JSON, use ->");
        }
        long number = (Long) call.requireConstant(1, "the number of a row's field");
        if (number < 1 || number > type.children().size()) {
            throw call.invalid(type + " has no field " + number);
        }
        return call.strict(type.children().get((int) number - 1), ArrayFunctions::element);
    }

    private static Expression position(Invocation call, boolean asTest) {
        Expression wanted = CommonTypes.readAs(call.argument(1), call.type(0).element());
        DataType common = Comparisons.meetAsReals(call.type(0).element(), wanted.type())
                ? DataType.REAL
                : CommonTypes.of(call.name(), List.of(call.type(0).element(), wanted.type()));
        return call.with(Casts.cast(call.argument(0), DataType.array(common)), Casts.cast(wanted, common))
                .stateful(asTest ? DataType.BOOLEAN : DataType.BIGINT, () -> {
                    Comparator<@Nullable Object> order = Keys.order(common);
                    return values -> {
                        long number =
                                1L + Iterables.indexOf(items(values[0]), item -> order.compare(item, values[1]) == 0);
                        return asTest ? (Object) (number > 0) : number > 0 ? (Object) number : null;
                    };
                });
    }

    /** NULL elements are left out, unless a third argument stands for them. */
    private static Expression join(Invocation call) {
        DataType type = call.type(0).element();
        return call.text(values -> {
            List<String> pieces = new ArrayList<>();
            for (Object item : items(values[0])) {
                if (item != null || values.length > 2) {
                    pieces.add(item == null ? (String) values[2] : ValueText.format(type, item));
                }
            }
            return Texts.join((String) values[1], pieces);
        });
    }

    /** Both ends are included, and a negative one counts from the back. */
    private static List<?> slice(Object[] values) {
        List<?> items = items(values[0]);
        long first = (Long) values[1];
        long last = (Long) values[2];
        long from = Math.max(0, first < 0 ? items.size() + first : first - 1);
        long to = Math.min(items.size(), last < 0 ? items.size() + last + 1 : last);
        return from < to ? items.subList((int) from, (int) to) : List.of();
    }

    private static Expression concatenate(Invocation call) {
        List<Expression> arrays = CommonTypes.unify(call.name(), call.arguments());
        return call.with(arrays.get(0), arrays.get(1)).strict(arrays.get(0).type(), values -> {
            ValueLimits.checkElements(
                    (long) items(values[0]).size() + items(values[1]).size());
            return Stream.concat(items(values[0]).stream(), items(values[1]).stream())
                    .toList();
        });
    }

    private static Expression ordering(Invocation call, DataType type, Function<List<?>, @Nullable Object> ofSorted) {
        return call.stateful(type, () -> {
            Comparator<@Nullable Object> order = Keys.order(call.type(0).element());
            return values ->
                    ofSorted.apply(items(values[0]).stream().sorted(order).toList());
        });
    }

    private static @Nullable Object end(List<?> sorted, boolean last) {
        List<?> known = sorted.stream().filter(Objects::nonNull).toList();
        return known.isEmpty() ? null : known.get(last ? known.size() - 1 : 0);
    }

    private static Expression sum(Invocation call) {
        DataType element = call.type(0).element();
        if (element.kind().isFloating()) {
            return call.strict(DataType.DOUBLE, values -> total(values[0], Double.class::cast, Double::sum));
        }
        if (!element.kind().isExactNumber() && element.kind() != Kind.NULL) {
            throw call.invalid("cannot add up " + element);
        }
        int digits = Math.max(DataType.MAX_DECIMAL_PRECISION, element.precision());
        DataType type = DataType.decimal(digits, element.scale());
        return call.strict(type, values -> {
            BigDecimal total = total(values[0], Decimals::of, BigDecimal::add);
            return total == null ? null : Decimals.fit(total, type);
        });
    }

    private static Expression average(Invocation call) {
        Expression count = call.named("list_count")
                .strict(
                        DataType.BIGINT,
                        values -> items(values[0]).stream()
                                .filter(Objects::nonNull)
                                .count());
        return Arithmetic.divide(call.call("list_sum", call.argument(0)), count);
    }

    private static <T> @Nullable T total(Object array, Function<Object, T> number, BinaryOperator<T> add) {
        return items(array).stream()
                .filter(Objects::nonNull)
                .map(number)
                .reduce(add)
                .orElse(null);
    }
}
