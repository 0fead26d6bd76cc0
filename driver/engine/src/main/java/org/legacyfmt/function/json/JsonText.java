package org.legacyfmt.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.JsonSyntax;
import org.legacyfmt.expression.ValueLimits;

/** A JSON value, kept as its own text so that no number is ever rewritten. */
record JsonText(String text) {

    /** Throws unless the text is one valid value. */
    static JsonText parse(Object text) {
        return new JsonText(JsonSyntax.check((String) text).strip());
    }

    boolean isObject() {
        return text.startsWith("{");
    }

    boolean isArray() {
        return text.startsWith("[");
    }

    String typeName() {
        return switch (text.charAt(0)) {
            case '{' -> "object";
            case '[' -> "array";
            case '"' -> "string";
            case 't', 'f' -> "boolean";
            case 'n' -> "null";
            default -> "number";
        };
    }

    /** A string without its quotes and escapes, null for JSON's null, and anything else as it is. */
    @Nullable
    String unquoted() {
        if (!text.startsWith("\"")) {
            return text.equals("null") ? null : text;
        }
        return JsonSyntax.unquote(text);
    }

    /** The elements of an array; none for another value. */
    List<JsonText> elements() {
        List<JsonText> elements = new ArrayList<>();
        if (isArray()) {
            forEachChild((name, child) -> elements.add(child));
        }
        return elements;
    }

    /** The members of an object; none for another value. Of two with one name, the last counts. */
    Map<String, JsonText> members() {
        Map<String, JsonText> members = new LinkedHashMap<>();
        if (isObject()) {
            forEachChild(members::put);
        }
        return members;
    }

    /** The members of an object in their order, with all that share a name. */
    List<Map.Entry<String, JsonText>> entries() {
        List<Map.Entry<String, JsonText>> entries = new ArrayList<>();
        forEachChild((name, child) -> entries.add(Map.entry(name, child)));
        return entries;
    }

    private void forEachChild(BiConsumer<String, JsonText> consumer) {
        try (JsonParser parser = JsonSyntax.parser(text)) {
            parser.nextToken();
            int count = 0;
            for (JsonToken token = parser.nextValue(); !token.isStructEnd(); token = parser.nextValue()) {
                String name = isObject() ? parser.currentName() : "";
                int start = (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren().finishToken();
                int end = token.isStructStart() || token == JsonToken.VALUE_STRING
                        ? (int) parser.currentLocation().getCharOffset()
                        : start + parser.getTextLength();
                ValueLimits.checkElements(++count);
                consumer.accept(name, new JsonText(text.substring(start, end)));
            }
        } catch (IOException e) {
            throw JsonSyntax.invalid(text, e);
        }
    }
}
