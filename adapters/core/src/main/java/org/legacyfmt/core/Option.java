package org.legacyfmt.core;

import java.nio.charset.Charset;
import java.util.List;
import org.legacyfmt.core.FormatException.Fault;

/**
 * A connection option.
 *
 * @param defaultValue empty if there is none
 * @param choices the values allowed, or empty if the value is free text
 */
public record Option(String name, String defaultValue, List<String> choices, String description) {
    public static final Option CHARSET =
            text("charset", "UTF-8", "Character set of SQLite 1.0 and q text, which record none");

    public static final Option COLLATION = choice(
            "collation",
            List.of("stored", "binary"),
            "Compare the text of Tableau extracts by each column's stored collation, or by code point");

    public static Option text(String name, String defaultValue, String description) {
        return new Option(name, defaultValue, List.of(), description);
    }

    /** An option with fixed values, of which the first is the default. */
    public static Option choice(String name, List<String> choices, String description) {
        return new Option(name, choices.get(0), List.copyOf(choices), description);
    }

    /** Returns the value in its canonical spelling, or fails if it is not one of the choices. */
    public String check(String value) {
        if (choices.isEmpty()) {
            return value;
        }
        return choices.stream()
                .filter(value.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> invalid(value, "use " + String.join(" or ", choices)));
    }

    public FormatException invalid(String value, String advice) {
        return new FormatException(Fault.BAD_OPTION, "Option " + name + " cannot be '" + value + "': " + advice);
    }

    public static Charset parseCharset(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw CHARSET.invalid(name, "use a character set's name, such as UTF-8, ISO-8859-1 or windows-1252");
        }
    }
}
