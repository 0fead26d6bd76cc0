package org.legacyfmt.sql.lower;

import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.TextValues;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.TypeName;

/** {@code INTERVAL '1 day'}, {@code INTERVAL n DAY} and the standard's {@code INTERVAL '1 2:30' DAY TO MINUTE}. */
final class IntervalLiterals {
    private IntervalLiterals() {}

    /** The units are none, one, or the first and the last with a space between. */
    static Expression of(Expression value, String units) {
        if (value instanceof Constant constant && constant.value() instanceof String text) {
            return ofText(text.strip(), units);
        }
        if (units.isEmpty() || units.contains(" ")) {
            return new TypeName("interval").cast(value);
        }
        return value instanceof Constant constant && constant.value() != null
                ? parse(constant + " " + units)
                : Arithmetic.multiply(value, parse("1 " + units));
    }

    private static Expression ofText(String text, String units) {
        if (units.isEmpty() || text.chars().anyMatch(Character::isLetter)) {
            return parse(text);
        }
        if (text.startsWith("-")) {
            // In the standard's form the sign is that of all fields.
            return Arithmetic.negate(ofText(text.substring(1), units));
        }
        if (units.equals("MINUTE SECOND") && text.indexOf(':') > 0 && text.indexOf(':') == text.lastIndexOf(':')) {
            return parse(text.replace(":", " minutes ") + " seconds");
        }
        boolean namesItsFields = text.contains(":") || text.contains("-");
        return parse(namesItsFields ? text : text + " " + units.substring(units.indexOf(' ') + 1));
    }

    private static Constant parse(String text) {
        return TextValues.parseLike(text, DataType.INTERVAL);
    }
}
