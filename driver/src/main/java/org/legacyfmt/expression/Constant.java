package org.legacyfmt.expression;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;

/** A literal or a bound parameter: a boxed value, with no digits beyond its type's scale. */
public record Constant(@Nullable Object value, DataType type) implements Expression {
    public static final Constant NULL = new Constant(null, DataType.NULL);
    public static final Constant TRUE = new Constant(true, DataType.BOOLEAN);
    public static final Constant FALSE = new Constant(false, DataType.BOOLEAN);

    public static Constant of(long value) {
        return new Constant(value, (int) value == value ? DataType.INTEGER : DataType.BIGINT);
    }

    public static Constant of(String value) {
        return new Constant(value, DataType.VARCHAR);
    }

    @Override
    public String toString() {
        if (value == null) {
            return "NULL";
        }
        String text = ValueText.format(type, value);
        return value instanceof Number || value instanceof Boolean ? text : "'" + text.replace("'", "''") + "'";
    }
}
