package org.legacyfmt.function.json;

import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.NEVER_NULL;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.expression.CastText;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.TypeName;
import org.legacyfmt.function.array.ArrayFunctions;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.text.Texts;

/** Makes JSON from SQL values. PostgreSQL's functions space their output as they do there, and DuckDB's do not. */
public final class JsonBuilders {
    /** How a function spells what it builds. */
    private record Style(
            String open,
            String colon,
            String comma,
            String close,
            BiFunction<DataType, @Nullable Object, String> values) {
        String object(List<String> names, List<String> members) {
            return open
                    + Texts.join(
                            comma,
                            Streams.zip(
                                            names.stream(),
                                            members.stream(),
                                            (name, member) -> ValueText.json(DataType.VARCHAR, name) + colon + member)
                                    .toList())
                    + close;
        }

        String array(List<String> elements) {
            return "[" + Texts.join(comma, elements) + "]";
        }
    }

    private static final Style AS_SHOWN = new Style("{", ":", ",", "}", JsonBuilders::shown);
    private static final Style COMPACT = new Style("{", ":", ",", "}", JsonBuilders::json);
    private static final Style SPACED = new Style("{", " : ", ", ", "}", JsonBuilders::json);
    private static final Style AGGREGATED = new Style("{ ", " : ", ", ", " }", JsonBuilders::json);

    private JsonBuilders() {}

    public static void define(FunctionRegistry registry) {
        registry.define("json_array", "[any...]", call -> array(call, AS_SHOWN), NEVER_NULL, EXPENSIVE);
        registry.define("json_object", "array", JsonBuilders::fromPairs, EXPENSIVE);
        registry.define(
                "json_object",
                "text",
                call -> call.call("json_object", new TypeName("text array").cast(call.argument(0))));
        registry.define("jsonb_object", "array", call -> new TypeName("jsonb").cast(fromPairs(call)), EXPENSIVE);
        registry.define("json_object", "[any...]", call -> object(call, AS_SHOWN), NEVER_NULL, EXPENSIVE);
        registry.define("$json_row", "[any...]", call -> object(call, COMPACT), NEVER_NULL, EXPENSIVE);
        registry.define("array_to_json", "array", JsonBuilders::convert, EXPENSIVE);
        registry.define("row_to_json", "any", JsonBuilders::convert, EXPENSIVE);
        for (String family : List.of("json", "jsonb")) {
            TypeName type = new TypeName(family);
            registry.define("to_" + family, "any", call -> type.cast(convert(call)), EXPENSIVE);
            registry.define(
                    family + "_build_array", "[any...]", call -> type.cast(array(call, SPACED)), NEVER_NULL, EXPENSIVE);
            registry.define(
                    family + "_build_object",
                    "[any...]",
                    call -> type.cast(object(call, SPACED)),
                    NEVER_NULL,
                    EXPENSIVE);
            registry.define("$" + family + "_agg", "array", call -> type.cast(aggregateArray(call)), EXPENSIVE);
            registry.define("$" + family + "_object_agg", "array", call -> type.cast(aggregateObject(call)), EXPENSIVE);
        }
    }

    private static Expression convert(Invocation call) {
        return call.strict(DataType.JSON, values -> json(call.type(0), values[0]));
    }

    private static Expression array(Invocation call, Style style) {
        return call.count() == 0
                ? new Constant("[]", DataType.JSON)
                : call.nullable(
                        DataType.JSON,
                        values -> style.array(IntStream.range(0, values.length)
                                .mapToObj(i -> style.values().apply(call.type(i), values[i]))
                                .toList()));
    }

    private static Expression object(Invocation call, Style style) {
        if (call.count() % 2 != 0) {
            throw call.invalid("it takes a value after each key");
        }
        return call.count() == 0
                ? new Constant("{}", DataType.JSON)
                : call.nullable(DataType.JSON, values -> {
                    List<String> names = new ArrayList<>();
                    List<String> members = new ArrayList<>();
                    for (int i = 0; i < values.length; i += 2) {
                        names.add(name(call, call.type(i), values[i]));
                        members.add(style.values().apply(call.type(i + 1), values[i + 1]));
                    }
                    return style.object(names, members);
                });
    }

    /** PostgreSQL's {@code json_object}, from an array of keys and values in turn. The values become strings. */
    private static Expression fromPairs(Invocation call) {
        DataType type = ArrayFunctions.innermost(call.type(0));
        return call.strict(DataType.JSON, values -> {
            List<@Nullable Object> items =
                    ArrayFunctions.leaves(call.type(0), values[0]).toList();
            if (items.size() % 2 != 0) {
                throw call.invalid("it takes a value after each key");
            }
            List<List<@Nullable Object>> pairs = Lists.partition(items, 2);
            return SPACED.object(
                    Lists.transform(pairs, pair -> name(call, type, pair.get(0))),
                    Lists.transform(
                            pairs,
                            pair -> json(
                                    DataType.VARCHAR, pair.get(1) == null ? null : name(call, type, pair.get(1)))));
        });
    }

    /** Finishes {@code json_agg} from the array of its values. */
    private static Expression aggregateArray(Invocation call) {
        return call.strict(
                DataType.JSON,
                values -> SPACED.array(((List<?>) values[0])
                        .stream()
                                .map(item -> json(call.type(0).element(), item))
                                .toList()));
    }

    /** Finishes {@code json_object_agg} from the array of its rows, each a key and a value. */
    private static Expression aggregateObject(Invocation call) {
        List<DataType> types = call.type(0).element().children();
        return call.strict(DataType.JSON, values -> {
            List<List<?>> rows = ((List<?>) values[0])
                    .stream().<List<?>>map(row -> (List<?>) row).toList();
            return AGGREGATED.object(
                    rows.stream()
                            .map(row -> name(call, types.get(0), row.get(0)))
                            .toList(),
                    rows.stream().map(row -> json(types.get(1), row.get(1))).toList());
        });
    }

    private static String name(Invocation call, DataType type, @Nullable Object key) {
        if (key == null) {
            throw call.invalid("a key is NULL");
        }
        return text(type, key);
    }

    /** As PostgreSQL converts a value. The fields of a row are named f1, f2 and so on. */
    private static String json(DataType type, @Nullable Object value) {
        if (value instanceof List<?> items) {
            boolean isRow = type.kind() == Kind.ROW;
            List<String> parts = IntStream.range(0, items.size())
                    .mapToObj(i -> json(type.children().get(isRow ? i : 0), items.get(i)))
                    .toList();
            return isRow
                    ? COMPACT.object(
                            IntStream.rangeClosed(1, items.size())
                                    .mapToObj(i -> "f" + i)
                                    .toList(),
                            parts)
                    : COMPACT.array(parts);
        }
        if (value == null) {
            return "null";
        }
        boolean isBare = type.kind() == Kind.JSON
                || value instanceof Boolean
                || (value instanceof Number && !(value instanceof Double number && !Double.isFinite(number)));
        return isBare ? text(type, value) : ValueText.json(DataType.VARCHAR, text(type, value));
    }

    private static String text(DataType type, Object value) {
        return value instanceof LocalDateTime time
                ? CastText.timestamp(time, "T", type.kind() == Kind.TIMESTAMP_TZ ? "+00:00" : "")
                : CastText.format(type, value);
    }

    private static String shown(DataType type, @Nullable Object value) {
        return ValueText.embeddingJson(type, value);
    }
}
