package org.legacyfmt.function;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.TextValues;

/**
 * {@code INTERVAL '1 day'}, {@code INTERVAL n DAY} and the standard's {@code INTERVAL '1 2:30' DAY TO MINUTE}. The
 * units are none, one, or the first and the last with a space between, in upper case.
 */
public final class Intervals {
    private Intervals() {}

    public static Expression of(Expression value, String units) {
        if (units.isEmpty() || units.contains(" ") || value.type().kind().isText()) {
            return new TypeName("interval").cast(qualified(value, units));
        }
        return value instanceof Constant constant && constant.value() != null
                ? parse(constant + " " + units)
                : Arithmetic.multiply(value, parse("1 " + units));
    }

    /** Text that says by itself what it meant under the units. Any other value stays as it is. */
    static Expression qualified(Expression value, String units) {
        if (units.isEmpty() || !value.type().kind().isText()) {
            return value;
        }
        return Calls.strict(
                "WITH_UNITS",
                DataType.VARCHAR,
                List.of(value, Constant.of(units)),
                values -> withUnits(((String) values[0]).strip(), units));
    }

    private static String withUnits(String text, String units) {
        if (text.chars().anyMatch(Character::isLetter)) {
            return text;
        }
        // In the standard's form the sign is that of all fields.
        return text.startsWith("-") ? nameFields(text.substring(1), units) + " ago" : nameFields(text, units);
    }

    private static String nameFields(String text, String units) {
        if (units.equals("MINUTE SECOND") && text.indexOf(':') > 0 && text.indexOf(':') == text.lastIndexOf(':')) {
            return text.replace(":", " minutes ") + " seconds";
        }
        if (text.contains(":") || text.contains("-")) {
            return text;
        }
        return (units.equals("DAY HOUR") ? text.replaceFirst(" ", " days ") : text) + " "
                + units.substring(units.indexOf(' ') + 1);
    }

    private static Constant parse(String text) {
        return TextValues.parseLike(text, DataType.INTERVAL);
    }
}
