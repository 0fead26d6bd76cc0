package org.legacyfmt.testing.q;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An item of a mixed column. */
public sealed interface QValue {
    /**
     * Takes a {@code QValue} as it is. Null is the generic null, a {@code String} a string, {@code byte[]} bytes, a
     * {@code List} a general list, a {@code Map} a dictionary with symbols for keys, and a {@code Boolean},
     * {@code Integer}, {@code Long} or {@code Double} an atom.
     */
    static QValue of(@Nullable Object value) {
        if (value == null) {
            return new Primitive(0);
        }
        if (value instanceof QValue item) {
            return item;
        }
        if (value instanceof String text) {
            return new Text(text);
        }
        if (value instanceof byte[] bytes) {
            return new Elements(ElementType.BYTE, Bytes.asList(bytes));
        }
        if (value instanceof List<?> items) {
            return new Items(items.stream().map(QValue::of).toList());
        }
        if (value instanceof Map<?, ?> map) {
            return new Dictionary(
                    new Elements(ElementType.SYMBOL, List.copyOf(map.keySet())), of(new ArrayList<>(map.values())));
        }
        if (value instanceof Boolean || value instanceof Integer) {
            return new Atom(value instanceof Boolean ? ElementType.BOOLEAN : ElementType.INT, value);
        }
        checkArgument(value instanceof Long || value instanceof Double, "Say in an Atom which type %s has", value);
        return new Atom(value instanceof Long ? ElementType.LONG : ElementType.FLOAT, value);
    }

    static QValue vector(ElementType type, @Nullable Object... elements) {
        return new Elements(type, Arrays.asList(elements));
    }

    /** One value. */
    record Atom(ElementType type, @Nullable Object value) implements QValue {}

    /** A vector. */
    record Elements(ElementType type, List<?> elements) implements QValue {}

    /** A vector of chars. */
    record Text(String text) implements QValue {}

    /** A general list. */
    record Items(List<QValue> items) implements QValue {}

    /** A dictionary, or a keyed table if both sides are tables. */
    record Dictionary(QValue keys, QValue values) implements QValue {}

    /** A table. */
    record Table(List<String> names, List<QValue> columns) implements QValue {}

    /** A built-in function of one argument, by its number; 0 is the generic null. */
    record Primitive(int number) implements QValue {}

    /** A function by its source. Only a serialized list can hold it. */
    record Lambda(String source) implements QValue {}
}
