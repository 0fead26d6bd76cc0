package org.legacyfmt.testing.q;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column as {@link QWriter} is told about it.
 *
 * @param domain what a symbol is enumerated over or a link points to; null if nothing was said
 * @param attribute q's code
 */
record ColumnSpec(
        String name,
        Shape shape,
        ElementType type,
        @Nullable String domain,
        int attribute) {
    static final int UNIQUE = 2;
    static final int PARTED = 3;
    static final int GROUPED = 4;

    private static final List<String> ATTRIBUTES = List.of("", "sorted", "unique", "parted", "grouped");
    private static final Pattern SYNTAX = Pattern.compile(
            "(?<name>\\S+) (?<type>\\w+)(?<form> list| plain)?( (in|to) (?<domain>\\S+))?( (?<attribute>\\w+))?");

    enum Shape {
        ATOM,
        PLAIN_SYMBOL,
        LINK,
        VECTOR,
        MIXED
    }

    static List<ColumnSpec> parse(String[] columns) {
        return Arrays.stream(columns).map(ColumnSpec::parseOne).toList();
    }

    boolean holdsItems() {
        return shape == Shape.VECTOR || shape == Shape.MIXED;
    }

    /** The item that a row of a list column holds. */
    QValue item(@Nullable Object value) {
        checkArgument(value != null || shape == Shape.MIXED, "q has no null for the list column %s", name);
        return shape == Shape.VECTOR && value instanceof List<?> elements
                ? new QValue.Elements(type, elements)
                : QValue.of(value);
    }

    private static ColumnSpec parseOne(String text) {
        Matcher parts = SYNTAX.matcher(text);
        checkArgument(parts.matches(), "Not a column: %s", text);
        String name = parts.group("name");
        String domain = parts.group("domain");
        int attribute = ATTRIBUTES.indexOf(Strings.nullToEmpty(parts.group("attribute")));
        checkArgument(attribute >= 0, "Not an attribute: %s", text);
        return switch (parts.group("type")) {
            case "string" -> new ColumnSpec(name, Shape.VECTOR, ElementType.CHAR, null, attribute);
            case "mixed" -> new ColumnSpec(name, Shape.MIXED, ElementType.CHAR, null, attribute);
            case "link" -> new ColumnSpec(name, Shape.LINK, ElementType.LONG, requireNonNull(domain), attribute);
            default -> {
                ElementType type = ElementType.valueOf(parts.group("type").toUpperCase(Locale.ROOT));
                String form = parts.group("form");
                Shape shape = form == null ? Shape.ATOM : form.equals(" list") ? Shape.VECTOR : Shape.PLAIN_SYMBOL;
                yield new ColumnSpec(name, shape, type, domain, attribute);
            }
        };
    }
}
