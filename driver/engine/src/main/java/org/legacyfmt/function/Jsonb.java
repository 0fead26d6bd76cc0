package org.legacyfmt.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.legacyfmt.expression.Trait.EXPENSIVE;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.io.ByteArrayDataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.JsonSyntax;
import org.legacyfmt.expression.TextValues;
import org.legacyfmt.expression.ValueLimits;

/**
 * JSON by its value, as PostgreSQL's {@code jsonb} has it: white space, the order of members and all but the last of
 * two members with one name do not count. A parsed value is a {@code Map}, a {@code List}, a {@code String}, a
 * {@code BigDecimal}, a {@code Boolean} or {@link #NULL}.
 */
public final class Jsonb {
    public static final Object NULL = JsonToken.VALUE_NULL;

    /** Shorter names come first. */
    private static final Comparator<String> NAME_ORDER =
            Comparator.<String>comparingInt(name -> name.getBytes(UTF_8).length).thenComparing(ValueOrder::compare);

    private Jsonb() {}

    /** The same JSON in the one spelling of its value. */
    public static Expression normalise(Expression json) {
        return Calls.with(
                Calls.strict("JSONB", DataType.JSON, List.of(json), values -> print(parse(values[0]))), EXPENSIVE);
    }

    /** {@code json - name}, {@code json - names} and {@code json - index}. */
    static Expression without(Expression json, Expression what) {
        DataType type = what.type().kind() == Kind.ARRAY ? what.type().element() : what.type();
        if (!type.kind().isText() && !what.type().kind().isInteger() && type.kind() != Kind.NULL) {
            throw Arithmetic.undefined("-", json, what);
        }
        return Calls.strict("-", DataType.JSON, List.of(json, what), values -> {
            Object value = parse(values[0]);
            List<?> names = values[1] instanceof List<?> several ? several : List.of(values[1]);
            if (value instanceof List<?> elements && values[1] instanceof Long index) {
                long position = index < 0 ? index + elements.size() : index;
                return print(IntStream.range(0, elements.size())
                        .filter(i -> i != position)
                        .mapToObj(elements::get)
                        .toList());
            }
            if (value instanceof List<?> elements) {
                elements.removeAll(names);
            } else if (value instanceof Map<?, ?> members && !(values[1] instanceof Long)) {
                members.keySet().removeIf(names::contains);
            } else {
                throw new QueryException(
                        SqlState.INVALID_ARGUMENT,
                        "Cannot delete " + values[1] + " from " + Excerpt.of((String) values[0]));
            }
            return print(value);
        });
    }

    /** Gives collections that the caller may change. */
    public static Object parse(Object json) {
        String text = (String) json;
        try (JsonParser parser = JsonSyntax.parser(text)) {
            Object value = parser.nextToken() == null ? null : read(parser);
            if (value == null || parser.nextToken() != null) {
                throw JsonSyntax.invalid(text, null);
            }
            return value;
        } catch (IOException e) {
            throw JsonSyntax.invalid(text, e);
        }
    }

    public static SortedMap<String, Object> newObject() {
        return new TreeMap<>(NAME_ORDER);
    }

    public static String print(Object value) {
        return print(value, new StringBuilder(), "").toString();
    }

    /** With each member and element on a line of its own. */
    public static String pretty(Object value) {
        return print(value, new StringBuilder(), "\n").toString();
    }

    /**
     * Writes bytes whose order is PostgreSQL's: null, strings, numbers, booleans, arrays and objects, shorter ones
     * first.
     */
    static void writeKey(Object value, ByteArrayDataOutput key) {
        if (value instanceof Map<?, ?> members) {
            key.write('5');
            key.writeInt(members.size());
            members.forEach((name, member) -> {
                writeKey(name, key);
                writeKey(member, key);
            });
        } else if (value instanceof List<?> elements) {
            key.write('4');
            key.writeInt(elements.size());
            elements.forEach(element -> writeKey(element, key));
        } else if (value instanceof Boolean truth) {
            key.write('3');
            key.writeBoolean(truth);
        } else if (value instanceof BigDecimal number) {
            key.write('2');
            writeKey(number.stripTrailingZeros(), key);
        } else if (value instanceof String text) {
            key.write('1');
            Keys.writeBytes(key, text.getBytes(UTF_8));
        } else {
            key.write('0');
        }
    }

    /** The sign, the exponent and the digits; for a negative number, the complements of those two. */
    private static void writeKey(BigDecimal number, ByteArrayDataOutput key) {
        int flip = number.signum() < 0 ? -1 : 0;
        key.write(number.signum() + 1);
        key.writeInt((number.precision() - number.scale()) ^ Integer.MIN_VALUE ^ flip);
        number.unscaledValue().abs().toString().chars().forEach(digit -> key.write(digit ^ flip));
        key.write(flip);
    }

    private static Object read(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, Object> members = newObject();
            while (parser.nextValue() != JsonToken.END_OBJECT) {
                members.put(parser.currentName(), read(parser));
                ValueLimits.checkElements(members.size());
            }
            return members;
        }
        if (token == JsonToken.START_ARRAY) {
            List<Object> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(read(parser));
                ValueLimits.checkElements(elements.size());
            }
            return elements;
        }
        if (token.isNumeric()) {
            return Decimals.of(requireNonNull(TextValues.parseLike(parser.getText(), Decimals.UNCONSTRAINED)
                    .value()));
        }
        return token.isBoolean() ? parser.getBooleanValue() : token == JsonToken.VALUE_STRING ? parser.getText() : NULL;
    }

    /** The line break is empty for one line, and otherwise ends in the current indent. */
    private static StringBuilder print(Object value, StringBuilder text, String lineBreak) {
        if (!(value instanceof Map) && !(value instanceof List)) {
            text.append(
                    value instanceof String
                            ? ValueText.json(DataType.VARCHAR, value)
                            : value instanceof BigDecimal number
                                    ? number.toPlainString()
                                    : value instanceof Boolean ? value : "null");
            ValueLimits.checkLength(text.length());
            return text;
        }
        String inner = lineBreak.isEmpty() ? "" : lineBreak + "    ";
        String separator = inner;
        text.append(value instanceof Map ? '{' : '[');
        for (Object item : value instanceof Map<?, ?> members ? members.entrySet() : (List<?>) value) {
            text.append(separator);
            if (item instanceof Map.Entry<?, ?> member) {
                print(member.getValue(), print(member.getKey(), text, "").append(": "), inner);
            } else {
                print(item, text, inner);
            }
            separator = inner.isEmpty() ? ", " : "," + inner;
        }
        return text.append(lineBreak).append(value instanceof Map ? '}' : ']');
    }
}
