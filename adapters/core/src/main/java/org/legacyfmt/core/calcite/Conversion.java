package org.legacyfmt.core.calcite;

import java.util.List;
import java.util.Locale;
import org.legacyfmt.core.Option;

/** What a model wants done with the values that stock Calcite's types cannot hold. */
enum Conversion {
    /** Gives them in a form that loses nothing. */
    EXACT,
    /** Cuts times to milliseconds, and rounds wide decimals to doubles. */
    TRUNCATE,
    /** As {@link #EXACT}, but every date and time is text, so that none is out of range. */
    TEXT;

    static final Option OPERAND = Option.choice(
            "conversion", List.of("exact", "truncate", "text"), "How stock Calcite gets what its types cannot hold");

    static Conversion parse(String operand) {
        return valueOf(operand.toUpperCase(Locale.ROOT));
    }
}
