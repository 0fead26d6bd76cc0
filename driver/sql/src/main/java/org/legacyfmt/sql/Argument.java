package org.legacyfmt.sql;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.Constant;

/**
 * What is bound to a parameter. A {@code java.sql.Timestamp} is both a clock's reading and a moment, and the values that
 * it meets in the query decide which.
 *
 * @param asMoment null for a value with one meaning
 */
public record Argument(Constant value, @Nullable Constant asMoment) {
    public static Argument of(Constant value) {
        return new Argument(value, null);
    }
}
