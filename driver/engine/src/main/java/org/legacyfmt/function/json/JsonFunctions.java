package org.legacyfmt.function.json;

import static java.util.stream.Collectors.joining;
import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.NULLABLE;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.JsonSyntax;
import org.legacyfmt.function.TypeName;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.RecentResults;
import org.legacyfmt.function.text.Texts;

/** Reads JSON. Any text may hold it; text that is not JSON is an error. */
public final class JsonFunctions {
    private static final Constant ROOT = Constant.of("$");

    private static final Pattern ONE_MEMBER = Pattern.compile("(\\$\\.)?[\\p{L}\\p{N}_-]++");

    private interface Answer {
        @Nullable
        Object of(List<JsonText> found, JsonPath path);
    }

    private JsonFunctions() {}

    public static void define(FunctionRegistry registry) {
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
        registry.define("#>", "text, array", call -> descend(call, DataType.JSON, JsonText::text), NULLABLE, EXPENSIVE);
        registry.define(
                "#>>", "text, array", call -> descend(call, DataType.VARCHAR, JsonText::unquoted), NULLABLE, EXPENSIVE);
        registry.define("[]", "text, text", call -> call.call("->", call.argument(0), call.argument(1)));
        registry.define(
                "json_extract_path jsonb_extract_path",
                "text, text...",
                call -> descend(call, DataType.JSON, JsonText::text),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "json_extract_path_text jsonb_extract_path_text",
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
                "json_exists jsonb_path_exists @?",
                "text, text",
                call -> search(call, DataType.BOOLEAN, true, (found, path) -> !found.isEmpty()),
                EXPENSIVE);
        registry.define(
                "json_array_length jsonb_array_length",
                "text[, text]",
                call -> single(call, DataType.BIGINT, value ->
                        (long) elements(call, value).size()),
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
                "json_typeof jsonb_typeof",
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
                "jsonb_path_query_first",
                "text, text",
                call -> search(
                        call,
                        DataType.JSON,
                        true,
                        (found, path) -> found.isEmpty() ? null : found.get(0).text()),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "jsonb_path_query_array",
                "text, text",
                call -> search(
                        call,
                        DataType.JSON,
                        true,
                        (found, path) -> "[" + Texts.join(", ", texts(found, JsonText::text)) + "]"),
                EXPENSIVE);
        registry.define(
                "json_strip_nulls",
                "text",
                call -> call.strict(DataType.JSON, values -> withoutNulls(JsonText.parse(values[0]))),
                EXPENSIVE);
        defineSets(registry);
    }

    private static void defineSets(FunctionRegistry registry) {
        registry.defineSet(
                "jsonb_path_query",
                "text, text",
                "",
                call -> search(
                        call, DataType.array(DataType.JSON), true, (found, path) -> texts(found, JsonText::text)));
        for (String family : List.of("json", "jsonb")) {
            UnaryOperator<Invocation> read = call -> call.with(new TypeName(family).cast(call.argument(0)));
            registry.defineSet(
                    family + "_array_elements",
                    "text",
                    "value",
                    call -> elementRows(read.apply(call), DataType.JSON, JsonText::text));
            registry.defineSet(
                    family + "_array_elements_text",
                    "text",
                    "value",
                    call -> elementRows(read.apply(call), DataType.VARCHAR, JsonText::unquoted));
            registry.defineSet(
                    family + "_each",
                    "text",
                    "key value",
                    call -> memberRows(read.apply(call), DataType.JSON, JsonText::text));
            registry.defineSet(
                    family + "_each_text",
                    "text",
                    "key value",
                    call -> memberRows(read.apply(call), DataType.VARCHAR, JsonText::unquoted));
            registry.defineSet(
                    family + "_object_keys",
                    "text",
                    "",
                    call -> read.apply(call)
                            .strict(
                                    DataType.array(DataType.VARCHAR),
                                    values -> members(call, values[0]).stream()
                                            .map(Map.Entry::getKey)
                                            .toList()));
        }
    }

    /** Keeps the order of the members and the digits of the numbers, but no white space. */
    private static String withoutNulls(JsonText value) {
        if (value.isObject()) {
            return value.entries().stream()
                    .filter(member -> !member.getValue().text().equals("null"))
                    .map(member ->
                            ValueText.json(DataType.VARCHAR, member.getKey()) + ":" + withoutNulls(member.getValue()))
                    .collect(joining(",", "{", "}"));
        }
        return value.isArray()
                ? value.elements().stream().map(JsonFunctions::withoutNulls).collect(joining(",", "[", "]"))
                : value.text();
    }

    private static Expression elementRows(Invocation call, DataType type, Function<JsonText, @Nullable String> result) {
        return call.strict(DataType.array(type), values -> texts(elements(call, JsonText.parse(values[0])), result));
    }

    private static Expression memberRows(Invocation call, DataType type, Function<JsonText, @Nullable String> result) {
        return call.strict(
                DataType.array(DataType.row(List.of(DataType.VARCHAR, type))),
                values -> members(call, values[0]).stream()
                        .map(member -> Arrays.asList(member.getKey(), result.apply(member.getValue())))
                        .toList());
    }

    private static List<String> texts(List<JsonText> values, Function<JsonText, @Nullable String> result) {
        return values.stream().map(result).toList();
    }

    private static List<JsonText> elements(Invocation call, JsonText value) {
        if (!value.isArray()) {
            throw call.invalid(Excerpt.of(value.text()) + " is not an array");
        }
        return value.elements();
    }

    private static List<Map.Entry<String, JsonText>> members(Invocation call, Object json) {
        JsonText value = JsonText.parse(json);
        if (!value.isObject()) {
            throw call.invalid(Excerpt.of(value.text()) + " is not an object");
        }
        return value.entries();
    }

    /** A path with a wildcard gives an array of all that it finds. */
    private static Expression extract(Invocation call, DataType type, Function<JsonText, @Nullable Object> result) {
        Expression boxed = search(call, type, false, (found, path) -> {
            if (path.hasWildcard()) {
                return "[" + Texts.join(",", found.stream().map(JsonText::text).toList()) + "]";
            }
            return found.isEmpty() ? null : result.apply(found.get(0));
        });
        return boxed instanceof Call exact
                        && call.constant(1) instanceof String path
                        && ONE_MEMBER.matcher(path).matches()
                ? call.kernel(
                        type,
                        () -> new MemberKernel(
                                path.replace("$.", ""),
                                type.kind() != Kind.JSON,
                                exact.kernels().get()))
                : boxed;
    }

    /** The path is an array, or the arguments after the first. Each step is a key, or an index in an array. */
    private static Expression descend(Invocation call, DataType type, Function<JsonText, @Nullable Object> result) {
        return call.strict(type, values -> {
            List<?> steps = values[1] instanceof List<?> array
                    ? array
                    : Arrays.asList(values).subList(1, values.length);
            if (steps.stream().anyMatch(Objects::isNull)) {
                return null;
            }
            List<String> keys = steps.stream().map(Object::toString).toList();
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
            RecentResults<Object, JsonPath> paths = new RecentResults<>(
                    path -> path instanceof Long index ? JsonPath.index(index) : JsonPath.parse((String) path, lax));
            return values -> {
                JsonPath path = paths.of(values[1]);
                return answer.of(path.find(JsonText.parse(values[0])), path);
            };
        });
    }
}
