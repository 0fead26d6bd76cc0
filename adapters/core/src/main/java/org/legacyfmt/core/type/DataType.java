package org.legacyfmt.core.type;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An SQL type.
 *
 * @param precision the digits of a decimal or the greatest length of a text; 0 where there is no bound. A duration has 1 if it is {@link #hours}
 * @param scale the digits after the point, of a decimal or of the seconds of a time
 * @param children an array's element type, or a row's field types
 * @param collation how text compares, as a BCP 47 tag for ICU such as {@code en-US-u-ks-level2}; null for code points
 */
public record DataType(
        Kind kind,
        int precision,
        int scale,
        List<DataType> children,
        @Nullable String collation) {
    public static final int MAX_DECIMAL_PRECISION = 38;
    public static final int NANO_SCALE = 9;

    public static final DataType NULL = of(Kind.NULL);
    public static final DataType BOOLEAN = of(Kind.BOOLEAN);
    public static final DataType TINYINT = of(Kind.TINYINT);
    public static final DataType SMALLINT = of(Kind.SMALLINT);
    public static final DataType INTEGER = of(Kind.INTEGER);
    public static final DataType BIGINT = of(Kind.BIGINT);
    public static final DataType REAL = of(Kind.REAL);
    public static final DataType DOUBLE = of(Kind.DOUBLE);
    public static final DataType VARCHAR = of(Kind.VARCHAR);
    public static final DataType JSON = of(Kind.JSON);
    public static final DataType GEOGRAPHY = of(Kind.GEOGRAPHY);
    public static final DataType VARBINARY = of(Kind.VARBINARY);
    public static final DataType UUID = of(Kind.UUID);
    public static final DataType DATE = of(Kind.DATE);
    public static final DataType INTERVAL = of(Kind.INTERVAL);
    public static final DataType DURATION = temporal(Kind.DURATION, NANO_SCALE);

    public DataType {
        children = List.copyOf(children);
    }

    public static DataType decimal(int precision, int scale) {
        checkArgument(0 <= scale && scale <= precision, "DECIMAL(%s, %s)", precision, scale);
        return new DataType(Kind.DECIMAL, precision, scale, List.of(), null);
    }

    public static DataType fixedChar(int length) {
        return new DataType(Kind.CHAR, length, 0, List.of(), null);
    }

    public static DataType varchar(int maxLength) {
        return new DataType(Kind.VARCHAR, maxLength, 0, List.of(), null);
    }

    public static DataType time(int scale) {
        return temporal(Kind.TIME, scale);
    }

    public static DataType timestamp(int scale) {
        return temporal(Kind.TIMESTAMP, scale);
    }

    public static DataType timestampTz(int scale) {
        return temporal(Kind.TIMESTAMP_TZ, scale);
    }

    public static DataType temporal(Kind kind, int scale) {
        checkArgument(0 <= scale && scale <= NANO_SCALE, "%s(%s)", kind, scale);
        return new DataType(kind, 0, scale, List.of(), null);
    }

    /** INTERVAL HOUR TO SECOND: a duration that has no days, so that 26 hours are not a day and two hours. */
    public static DataType hours(int scale) {
        return new DataType(Kind.DURATION, 1, scale, List.of(), null);
    }

    public static DataType array(DataType element) {
        return new DataType(Kind.ARRAY, 0, 0, List.of(element), null);
    }

    public static DataType row(List<DataType> fields) {
        return new DataType(Kind.ROW, 0, 0, fields, null);
    }

    private static DataType of(Kind kind) {
        return new DataType(kind, 0, 0, List.of(), null);
    }

    public DataType withCollation(@Nullable String tag) {
        return new DataType(kind, precision, scale, children, tag);
    }

    /** Whether it is a time or a duration whose hours go on past 23. */
    public boolean countsHours() {
        return kind == Kind.TIME || (kind == Kind.DURATION && precision == 1);
    }

    public DataType element() {
        return children.get(0);
    }

    /** The type as SQL spells it. */
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case CHAR, VARCHAR -> precision == 0 ? kind.name() : kind + "(" + precision + ")";
            case TIME, TIMESTAMP -> kind + "(" + scale + ")";
            case TIMESTAMP_TZ -> "TIMESTAMP(" + scale + ") WITH TIME ZONE";
            case DURATION -> "INTERVAL " + (countsHours() ? "HOUR" : "DAY") + " TO SECOND(" + scale + ")";
            case ARRAY -> element() + " ARRAY";
            case ROW -> children.stream().map(DataType::toString).collect(Collectors.joining(", ", "ROW(", ")"));
            default -> kind.name();
        };
    }
}
