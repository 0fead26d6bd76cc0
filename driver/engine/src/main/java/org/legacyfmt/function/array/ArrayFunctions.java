package org.legacyfmt.function.array;

import static java.util.stream.Collectors.joining;
import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;
import static org.legacyfmt.expression.Trait.NEVER_NULL;
import static org.legacyfmt.expression.Trait.NULLABLE;
import static org.legacyfmt.expression.Trait.SKIPS_NULLS;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.CastText;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.ValueLimits;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Keys;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.text.Texts;

/** Arrays and rows. Elements are numbered from 1. */
public final class ArrayFunctions {
    private ArrayFunctions() {}

    public static void define(FunctionRegistry registry) {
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
        registry.define("array_length length len", "array", ArrayFunctions::length);
        registry.define(
                "cardinality", "array", call -> call.strict(DataType.BIGINT, values -> count(call.type(0), values[0])));
        registry.define(
                "array_length array_upper",
                "array, integer",
                call -> call.strict(DataType.BIGINT, values -> extent(call.type(0), values[0], (Long) values[1])),
                NULLABLE);
        registry.define(
                "array_lower",
                "array, integer",
                call -> Conditions.when(
                        Conditions.isNull(call.call("array_length", call.argument(0), call.argument(1))),
                        Constant.NULL,
                        Constant.of(1)));
        registry.define(
                "array_ndims",
                "array",
                call -> call.strict(
                        DataType.INTEGER,
                        values -> items(values[0]).isEmpty()
                                ? null
                                : (Object)
                                        (long) extents(call.type(0), values[0]).size()),
                NULLABLE);
        registry.define(
                "array_dims",
                "array",
                call -> call.strict(
                        DataType.VARCHAR,
                        values -> Strings.emptyToNull(extents(call.type(0), values[0]).stream()
                                .map(extent -> "[1:" + extent + "]")
                                .collect(joining()))),
                NULLABLE);

        registry.define("array_to_string", "array, text[, text]", ArrayFunctions::join, CALLED_ON_NULL);
        registry.define(
                "[:]",
                "array, integer, integer",
                call -> call.strict(
                        call.type(0),
                        values -> slice(
                                new Object[] {values[0], Math.max(0, (Long) values[1]), Math.max(0, (Long) values[2])
                                })));
        registry.define("trim_array", "array, integer", ArrayFunctions::trim);
        registry.define("array_fill", "any, array", ArrayFunctions::fill, CALLED_ON_NULL);
        registry.define("flatten", "array", ArrayFunctions::flatten);
        registry.define(
                "list_dot_product list_inner_product array_dot_product array_inner_product",
                "array, array",
                call -> call.call("list_sum", Arithmetic.multiply(call.argument(0), call.argument(1))));
        registry.define(
                "array_slice list_slice",
                "array, integer, integer",
                call -> call.strict(call.type(0), ArrayFunctions::slice));
        registry.define("array_cat array_concat list_concat", "array, array", ArrayFunctions::attach, SKIPS_NULLS);
        registry.define("$array_join", "array, any", ArrayFunctions::attach, SKIPS_NULLS);
        registry.define("$array_join", "any, array", ArrayFunctions::attach, SKIPS_NULLS);
        registry.define(
                "array_append list_append",
                "array, any",
                call -> concatenate(call.with(call.argument(0), wrapped(call, 1))),
                SKIPS_NULLS);
        registry.define(
                "array_prepend list_prepend",
                "any, array",
                call -> concatenate(call.with(wrapped(call, 0), call.argument(1))),
                SKIPS_NULLS);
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
        return Collections.unmodifiableList(Arrays.asList(values.clone()));
    }

    static List<?> items(Object array) {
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

    /** NULL elements are left out, unless a third argument stands for them. */
    private static Expression join(Invocation call) {
        DataType type = innermost(call.type(0));
        return call.nullable(call.textType(), values -> {
            if (values[0] == null || !(values[1] instanceof String separator)) {
                return null;
            }
            Object forNull = values.length > 2 ? values[2] : null;
            return Texts.join(
                    separator,
                    leaves(call.type(0), values[0])
                            .map(item -> item == null ? (String) forNull : CastText.item(type, item))
                            .filter(Objects::nonNull)
                            .toList());
        });
    }

    public static DataType innermost(DataType type) {
        return type.kind() == Kind.ARRAY ? innermost(type.element()) : type;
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

    /** A NULL array counts as an empty one. */
    private static Expression concatenate(Invocation call) {
        List<Expression> arrays = CommonTypes.unify(call.name(), call.arguments());
        return call.with(arrays.get(0), arrays.get(1)).nullable(arrays.get(0).type(), values -> {
            if (!(values[0] instanceof List<?> first) || !(values[1] instanceof List<?> second)) {
                return values[0] == null ? values[1] : values[0];
            }
            ValueLimits.checkElements((long) first.size() + second.size());
            return Stream.concat(first.stream(), second.stream()).toList();
        });
    }

    /** {@code ||}, whose operand with fewer dimensions is one element. */
    private static Expression attach(Invocation call) {
        int difference = call.type(0).kind() == Kind.NULL || call.type(1).kind() == Kind.NULL
                ? 0
                : depth(call.type(0)) - depth(call.type(1));
        boolean hasUntyped = Stream.of(call.type(0), call.type(1)).anyMatch(DataType.array(DataType.NULL)::equals)
                && depth(call.type(0)) > 0
                && depth(call.type(1)) > 0;
        return concatenate(
                hasUntyped
                        ? call
                        : call.with(
                                difference < 0 ? wrapped(call, 0) : call.argument(0),
                                difference > 0 ? wrapped(call, 1) : call.argument(1)));
    }

    /** One of two arguments as an array of one element, like those of the other. */
    private static Expression wrapped(Invocation call, int index) {
        return call.call(
                "array",
                CommonTypes.readAs(call.argument(index), call.type(1 - index).element()));
    }

    private static int depth(DataType type) {
        return type.kind() == Kind.ARRAY ? 1 + depth(type.element()) : 0;
    }

    /** The elements in all dimensions. */
    private static long count(DataType type, Object array) {
        return leaves(type, array).count();
    }

    /** The elements that are not arrays, in their order. */
    public static Stream<@Nullable Object> leaves(DataType type, Object array) {
        return type.element().kind() == Kind.ARRAY
                ? items(array).stream().filter(Objects::nonNull).flatMap(inner -> leaves(type.element(), inner))
                : items(array).stream().map(item -> item);
    }

    /** The length in each dimension, going by the first element of each. An empty array has no dimensions. */
    private static List<Long> extents(DataType type, Object array) {
        List<Long> extents = new ArrayList<>();
        Object level = array;
        while (extents.size() < depth(type) && level instanceof List<?> items && !items.isEmpty()) {
            extents.add((long) items.size());
            level = items.get(0);
        }
        return extents;
    }

    private static @Nullable Long extent(DataType type, Object array, long dimension) {
        List<Long> extents = extents(type, array);
        return dimension >= 1 && dimension <= extents.size() ? extents.get((int) dimension - 1) : null;
    }

    private static Expression trim(Invocation call) {
        return call.strict(call.type(0), values -> {
            List<?> items = items(values[0]);
            long count = (Long) values[1];
            if (count < 0 || count > items.size()) {
                throw call.invalid("cannot drop " + count + " of " + items.size() + " elements");
            }
            return items.subList(0, items.size() - (int) count);
        });
    }

    private static Expression fill(Invocation call) {
        return call.nullable(DataType.array(call.type(0)), values -> {
            if (!(values[1] instanceof List<?> extents)
                    || extents.size() != 1
                    || !(extents.get(0) instanceof Long count)
                    || count < 0) {
                throw call.invalid("the size must be one dimension, such as ARRAY[3]");
            }
            return Collections.nCopies(ValueLimits.checkElements(count), values[0]);
        });
    }

    private static Expression flatten(Invocation call) {
        if (depth(call.type(0)) < 2) {
            throw call.invalid(call.type(0) + " is not an array of arrays");
        }
        return call.strict(
                call.type(0).element(),
                values -> items(values[0]).stream()
                        .filter(Objects::nonNull)
                        .flatMap(inner -> items(inner).stream())
                        .toList());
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
