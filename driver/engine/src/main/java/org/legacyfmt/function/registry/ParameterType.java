package org.legacyfmt.function.registry;

import com.google.common.base.Ascii;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;

/** What a function takes in one place, and the type in which the function then sees it. */
public enum ParameterType {
    ANY,
    BOOLEAN,
    /** Also a decimal without a fraction, such as a SUM, as BIGINT. */
    INTEGER,
    /** An integer or a decimal, as it is. */
    DECIMAL,
    /** Any number, as DOUBLE. */
    DOUBLE,
    /** Any text, as VARCHAR: CHAR loses its padding. */
    TEXT,
    /** Text that is known before any row is read, such as a unit. */
    NAME,
    BINARY,
    DATE,
    /** A timestamp, or a date as its midnight. */
    TIMESTAMP,
    /** A TIME or a timespan. */
    TIME,
    /** A timespan or a calendar interval. */
    INTERVAL,
    ARRAY;

    static ParameterType named(String name) {
        return valueOf(Ascii.toUpperCase(name));
    }

    boolean accepts(Expression argument) {
        Kind kind = argument.type().kind();
        return (kind == Kind.NULL || takes(kind) || isWholeDecimal(argument.type()))
                && (this != NAME || argument instanceof Constant);
    }

    /**
     * Reads a text constant as the type that is wanted here. An array's elements are like those of another argument.
     */
    Expression read(Expression argument, List<Expression> all) {
        if (this != ARRAY) {
            return CommonTypes.readAs(argument, this == TIMESTAMP ? DataType.timestampTz(0) : typical());
        }
        return CommonTypes.readAs(
                argument,
                all.stream()
                        .map(Expression::type)
                        .filter(type -> type.kind() == Kind.ARRAY)
                        .findFirst()
                        .orElse(DataType.array(DataType.VARCHAR)));
    }

    /** The type that JDBC reports for a {@code ?} here. */
    DataType widest() {
        return switch (this) {
            case DECIMAL -> DataType.DOUBLE;
            case TIMESTAMP -> DataType.timestamp(DataType.NANO_SCALE);
            case TIME -> DataType.time(DataType.NANO_SCALE);
            default -> typical();
        };
    }

    Expression convert(Expression argument) {
        DataType type = argument.type();
        if (isWholeDecimal(type)) {
            return Casts.cast(argument, DataType.BIGINT);
        }
        if (type.kind() == Kind.NULL || this == DOUBLE || (this == TIMESTAMP && type.kind() == Kind.DATE)) {
            return Casts.cast(argument, typical());
        }
        return this == TEXT && type.kind() == Kind.CHAR
                ? Casts.cast(argument, DataType.VARCHAR.withCollation(type.collation()))
                : argument;
    }

    private boolean isWholeDecimal(DataType type) {
        return this == INTEGER && type.kind() == Kind.DECIMAL && type.scale() == 0;
    }

    private boolean takes(Kind kind) {
        return switch (this) {
            case ANY -> true;
            case BOOLEAN -> kind == Kind.BOOLEAN;
            case INTEGER -> kind.isInteger();
            case DECIMAL -> kind.isExactNumber();
            case DOUBLE -> kind.isNumber();
            case TEXT, NAME -> kind.isText();
            case BINARY -> kind == Kind.VARBINARY;
            case DATE -> kind == Kind.DATE;
            case TIMESTAMP -> CommonTypes.isPointInTime(kind);
            case TIME -> kind == Kind.TIME || kind == Kind.DURATION;
            case INTERVAL -> kind == Kind.DURATION || kind == Kind.INTERVAL;
            case ARRAY -> kind == Kind.ARRAY;
        };
    }

    private DataType typical() {
        return switch (this) {
            case ANY -> DataType.NULL;
            case BOOLEAN -> DataType.BOOLEAN;
            case INTEGER, DECIMAL -> DataType.INTEGER;
            case DOUBLE -> DataType.DOUBLE;
            case TEXT, NAME -> DataType.VARCHAR;
            case BINARY -> DataType.VARBINARY;
            case DATE -> DataType.DATE;
            case TIMESTAMP -> DataType.timestamp(0);
            case TIME -> DataType.time(0);
            case INTERVAL -> DataType.INTERVAL;
            case ARRAY -> DataType.array(DataType.NULL);
        };
    }
}
