package org.legacyfmt.function.scalar;

import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.NEVER_NULL;
import static org.legacyfmt.expression.Trait.NULLABLE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.JsonSyntax;

/** Reads and writes JSON. Any text may hold it; text that is not JSON is an error. */
final class JsonFunctions {
    private static final Constant ROOT = Constant.of("$");

    private interface Answer {
        @Nullable
        Object of(List<JsonText> found, JsonPath path);
    }

    private JsonFunctions() {}

    static void define(FunctionRegistry registry) {
        for (String path : List.of("text", "integer")) {
            registry.define(
                    "-> json_extract",
                    "text, " + path,
                    call -> extract(call, DataType.JSON, JsonText::text),
                    NULLABLE,
                    EXPENSIVE);
            registry.define(
                    "->> json_extract_string",
                    "text, " + path,
                    call -> extract(call, DataType.VARCHAR, JsonText::unquoted),
                    NULLABLE,
                    EXPENSIVE);
        }
        registry.define(
                "json_extract_path",
                "text, text...",
                call -> descend(call, DataType.JSON, JsonText::text),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "json_extract_path_text",
                "text, text...",
                call -> descend(call, DataType.VARCHAR, JsonText::unquoted),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "json_query", "text, text", call -> single(call, DataType.JSON, JsonText::text), NULLABLE, EXPENSIVE);
        registry.define(
                "json_value",
                "text, text",
                call -> single(
                        call, DataType.VARCHAR, value -> value.isArray() || value.isObject() ? null : value.unquoted()),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "json_exists",
                "text, text",
                call -> search(call, DataType.BOOLEAN, true, (found, path) -> !found.isEmpty()),
                EXPENSIVE);
        registry.define(
                "json_array_length",
                "text[, text]",
                call -> single(
                        call, DataType.BIGINT, value -> (long) value.elements().size()),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "json_keys",
                "text[, text]",
                call -> single(
                        call,
                        DataType.array(DataType.VARCHAR),
                        value -> List.copyOf(value.members().keySet())),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "json_typeof",
                "text[, text]",
                call -> single(call, DataType.VARCHAR, JsonText::typeName),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "is_json json_valid",
                "text",
                call -> call.strict(DataType.BOOLEAN, values -> JsonSyntax.isValid((String) values[0])),
                EXPENSIVE);
        registry.define(
                "to_json",
                "any",
                call -> call.strict(DataType.JSON, values -> json(call.type(0), values[0])),
                EXPENSIVE);
        registry.define(
                "json_array json_build_array", "[any...]", call -> building(call, false), NEVER_NULL, EXPENSIVE);
        registry.define(
                "json_object json_build_object", "[any...]", call -> building(call, true), NEVER_NULL, EXPENSIVE);
    }

    /** A path with a wildcard gives an array of all that it finds. */
    private static Expression extract(Invocation call, DataType type, Function<JsonText, @Nullable Object> result) {
        return search(call, type, false, (found, path) -> {
            if (path.hasWildcard()) {
                return "[" + Texts.join(",", found.stream().map(JsonText::text).toList()) + "]";
            }
            return found.isEmpty() ? null : result.apply(found.get(0));
        });
    }

    /** Each argument after the first is a key, or an index in an array. */
    private static Expression descend(Invocation call, DataType type, Function<JsonText, @Nullable Object> result) {
        return call.strict(type, values -> {
            List<String> keys =
                    Arrays.stream(values).skip(1).map(String.class::cast).toList();
            List<JsonText> found = JsonPath.keys(keys).find(JsonText.parse(values[0]));
            return found.isEmpty() ? null : result.apply(found.get(0));
        });
    }

    private static Expression single(Invocation call, DataType type, Function<JsonText, @Nullable Object> result) {
        return search(
                call.withDefaults(2, ROOT),
                type,
                true,
                (found, path) -> found.size() == 1 ? result.apply(found.get(0)) : null);
    }

    private static Expression search(Invocation call, DataType type, boolean lax, Answer answer) {
        return call.stateful(type, () -> {
            LastResult<Object, JsonPath> paths = new LastResult<>(
                    path -> path instanceof Long index ? JsonPath.index(index) : JsonPath.parse((String) path, lax));
            return values -> {
                JsonPath path = paths.of(values[1]);
                return answer.of(path.find(JsonText.parse(values[0])), path);
            };
        });
    }

    private static Expression building(Invocation call, boolean isObject) {
        if (isObject && call.count() % 2 != 0) {
            throw call.invalid("it takes a value after each key");
        }
        if (call.count() == 0) {
            return new Constant(isObject ? "{}" : "[]", DataType.JSON);
        }
        return call.nullable(DataType.JSON, values -> {
            List<String> items = new ArrayList<>();
            for (int i = isObject ? 1 : 0; i < values.length; i += isObject ? 2 : 1) {
                items.add((isObject ? key(call, call.type(i - 1), values[i - 1]) : "") + json(call.type(i), values[i]));
            }
            return isObject ? "{" + Texts.join(",", items) + "}" : "[" + Texts.join(",", items) + "]";
        });
    }

    private static String key(Invocation call, DataType type, @Nullable Object key) {
        if (key == null) {
            throw call.invalid("a key is NULL");
        }
        return ValueText.json(DataType.VARCHAR, ValueText.format(type, key)) + ":";
    }

    private static String json(DataType type, @Nullable Object value) {
        String json = ValueText.embeddingJson(type, value);
        if (value instanceof List) {
            ValueLimits.checkLength(json.length());
        }
        return json;
    }
}
