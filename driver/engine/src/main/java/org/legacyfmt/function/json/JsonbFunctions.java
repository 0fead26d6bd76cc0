package org.legacyfmt.function.json;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.expression.Trait.EXPENSIVE;

import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Jsonb;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.RecentResults;

/** PostgreSQL's operators and functions that go by the value of JSON. What they give is in {@code jsonb}'s spelling. */
public final class JsonbFunctions {
    private JsonbFunctions() {}

    public static void define(FunctionRegistry registry) {
        registry.define("@> jsonb_contains", "text, text", JsonbFunctions::containment, EXPENSIVE);
        registry.define(
                "<@ jsonb_contained", "text, text", call -> call.call("@>", call.argument(1), call.argument(0)));
        registry.define(
                "? jsonb_exists",
                "text, text",
                call -> call.strict(DataType.BOOLEAN, values -> names(values[0]).contains(values[1])),
                EXPENSIVE);
        registry.define(
                "?| jsonb_exists_any",
                "text, array",
                call -> call.strict(
                        DataType.BOOLEAN, values -> !Collections.disjoint(names(values[0]), known(values[1]))),
                EXPENSIVE);
        registry.define(
                "?& jsonb_exists_all",
                "text, array",
                call -> call.strict(DataType.BOOLEAN, values -> names(values[0]).containsAll(known(values[1]))),
                EXPENSIVE);
        registry.define(
                "jsonb_concat",
                "text, text",
                call -> making(call, values -> concatenate(Jsonb.parse(values[0]), Jsonb.parse(values[1]))),
                EXPENSIVE);
        registry.define(
                "jsonb_set",
                "text, array, text[, boolean]",
                call -> making(
                        call,
                        values -> edit(call, values, Jsonb.parse(values[2]), values.length < 4 || (Boolean) values[3])),
                EXPENSIVE);
        registry.define(
                "#- jsonb_delete_path",
                "text, array",
                call -> making(call, values -> edit(call, values, null, false)),
                EXPENSIVE);
        registry.define(
                "jsonb_strip_nulls",
                "text",
                call -> making(call, values -> stripNulls(Jsonb.parse(values[0]))),
                EXPENSIVE);
        registry.define(
                "jsonb_pretty",
                "text",
                call -> call.strict(DataType.VARCHAR, values -> Jsonb.pretty(Jsonb.parse(values[0]))),
                EXPENSIVE);
    }

    private static Expression making(Invocation call, Function<Object[], Object> body) {
        return call.strict(DataType.JSON, values -> Jsonb.print(body.apply(values)));
    }

    /** At the top alone, an array also contains each of its scalars. */
    private static Expression containment(Invocation call) {
        return call.stateful(DataType.BOOLEAN, () -> {
            RecentResults<Object, Object> parts = new RecentResults<>(Jsonb::parse);
            return values -> {
                Object whole = Jsonb.parse(values[0]);
                Object part = parts.of(values[1]);
                return contains(
                        whole,
                        whole instanceof List && !(part instanceof List) && !(part instanceof Map)
                                ? List.of(part)
                                : part);
            };
        });
    }

    private static boolean contains(@Nullable Object whole, Object part) {
        if (part instanceof Map<?, ?> wanted) {
            return whole instanceof Map<?, ?> members
                    && wanted.entrySet().stream()
                            .allMatch(member -> contains(members.get(member.getKey()), member.getValue()));
        }
        if (part instanceof List<?> wanted) {
            return whole instanceof List<?> elements
                    && wanted.stream().allMatch(item -> elements.stream().anyMatch(element -> contains(element, item)));
        }
        return part instanceof BigDecimal number
                ? whole instanceof BigDecimal other && number.compareTo(other) == 0
                : part.equals(whole);
    }

    /** The keys of an object, the elements of an array, or a scalar itself. */
    private static Set<?> names(Object json) {
        Object value = Jsonb.parse(json);
        return new HashSet<>(value instanceof Map<?, ?> members ? members.keySet() : asList(value));
    }

    private static List<?> known(Object array) {
        return ((List<?>) array).stream().filter(Objects::nonNull).toList();
    }

    private static List<?> asList(Object value) {
        return value instanceof List<?> elements ? elements : List.of(value);
    }

    private static Object concatenate(Object left, Object right) {
        if (!(left instanceof Map<?, ?> first) || !(right instanceof Map<?, ?> second)) {
            return Stream.concat(asList(left).stream(), asList(right).stream()).toList();
        }
        Map<String, Object> members = copy(first);
        members.putAll(copy(second));
        return members;
    }

    private static Object stripNulls(Object value) {
        if (value instanceof Map<?, ?> members) {
            members.values().removeIf(Jsonb.NULL::equals);
            members.values().forEach(JsonbFunctions::stripNulls);
        } else if (value instanceof List<?> elements) {
            elements.forEach(JsonbFunctions::stripNulls);
        }
        return value;
    }

    private static Object edit(Invocation call, Object[] values, @Nullable Object replacement, boolean creates) {
        List<?> path = (List<?>) values[1];
        if (known(path).size() < path.size()) {
            throw call.invalid("a step of the path is NULL");
        }
        return edit(call, Jsonb.parse(values[0]), path, replacement, creates);
    }

    /** Replaces what lies at the end of a path, or deletes it if there is no replacement. */
    private static Object edit(
            Invocation call, Object value, List<?> path, @Nullable Object replacement, boolean creates) {
        if (path.isEmpty() || (!(value instanceof Map) && !(value instanceof List))) {
            return value;
        }
        String step = path.get(0).toString();
        boolean isLast = path.size() == 1;
        Function<Object, @Nullable Object> change =
                old -> isLast ? replacement : edit(call, old, path.subList(1, path.size()), replacement, creates);
        if (value instanceof Map<?, ?> object) {
            Map<String, Object> members = copy(object);
            members.compute(
                    step, (name, old) -> old != null ? change.apply(old) : isLast && creates ? replacement : null);
            return members;
        }
        List<@Nullable Object> elements = new ArrayList<>((List<?>) value);
        int index = Optional.ofNullable(Ints.tryParse(step))
                .orElseThrow(() -> call.invalid(Excerpt.of(step) + " is not an index of an array"));
        int position = index < 0 ? elements.size() + index : index;
        if (position >= 0 && position < elements.size()) {
            elements.set(position, change.apply(requireNonNull(elements.get(position))));
        } else if (isLast && creates) {
            elements.add(position < 0 ? 0 : elements.size(), replacement);
        }
        return known(elements);
    }

    private static Map<String, Object> copy(Map<?, ?> object) {
        Map<String, Object> members = Jsonb.newObject();
        object.forEach((name, member) -> members.put((String) name, member));
        return members;
    }
}
