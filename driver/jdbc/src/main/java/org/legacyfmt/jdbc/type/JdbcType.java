package org.legacyfmt.jdbc.type;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;

/**
 * An SQL type as JDBC describes it. All metadata comes from here, so that one name always means one code. A type that
 * JDBC lacks reports {@code VARCHAR} under its own name, so that every tool can show it.
 *
 * @param javaClass the class that {@code getObject} gives
 * @param precision digits of a number; characters or bytes of anything else
 */
public record JdbcType(DataType type, String name, int code, Class<?> javaClass, int precision) {
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    /** The longest text of a floating-point number, as in {@code -2.2250738585072014E-308}. */
    private static final int FLOATING_WIDTH = 24;

    public static JdbcType of(DataType type) {
        int fraction = type.scale() == 0 ? 0 : type.scale() + 1;
        int length = type.precision() == 0 ? UNBOUNDED : type.precision();
        return switch (type.kind()) {
            case NULL -> standard(type, Types.NULL, Object.class, 0);
            case BOOLEAN -> standard(type, Types.BOOLEAN, Boolean.class, 1);
            case TINYINT -> standard(type, Types.TINYINT, Integer.class, 3);
            case SMALLINT -> standard(type, Types.SMALLINT, Integer.class, 5);
            case INTEGER -> standard(type, Types.INTEGER, Integer.class, 10);
            case BIGINT -> standard(type, Types.BIGINT, Long.class, 19);
            case DECIMAL ->
                standard(
                        type,
                        Types.DECIMAL,
                        BigDecimal.class,
                        length == UNBOUNDED ? DataType.MAX_DECIMAL_PRECISION : length);
            case REAL -> standard(type, Types.REAL, Float.class, 9);
            case DOUBLE -> standard(type, Types.DOUBLE, Double.class, 17);
            case CHAR -> standard(type, Types.CHAR, String.class, length);
            case VARCHAR, JSON, GEOGRAPHY, ROW -> standard(type, Types.VARCHAR, String.class, length);
            case VARBINARY -> standard(type, Types.VARBINARY, byte[].class, length);
            case UUID -> standard(type, Types.VARCHAR, String.class, 36);
            case DATE -> standard(type, Types.DATE, Date.class, 10);
            case TIME -> standard(type, Types.TIME, Time.class, 8 + fraction);
            case TIMESTAMP -> standard(type, Types.TIMESTAMP, Timestamp.class, 19 + fraction);
            case TIMESTAMP_TZ ->
                new JdbcType(
                        type,
                        "TIMESTAMP WITH TIME ZONE",
                        Types.TIMESTAMP_WITH_TIMEZONE,
                        OffsetDateTime.class,
                        25 + fraction);
            case DURATION -> new JdbcType(type, "INTERVAL DAY TO SECOND", Types.VARCHAR, String.class, 23 + fraction);
            case INTERVAL -> standard(type, Types.VARCHAR, String.class, 64);
            case ARRAY -> standard(type, Types.ARRAY, Array.class, UNBOUNDED);
        };
    }

    /** The widest type of a kind. */
    public static JdbcType widest(Kind kind) {
        return of(
                switch (kind) {
                    case DECIMAL -> DataType.decimal(DataType.MAX_DECIMAL_PRECISION, DataType.MAX_DECIMAL_PRECISION);
                    case TIME, TIMESTAMP, TIMESTAMP_TZ, DURATION -> DataType.temporal(kind, DataType.NANO_SCALE);
                    case ARRAY -> DataType.array(DataType.NULL);
                    default -> new DataType(kind, 0, 0, List.of(), null);
                });
    }

    private static JdbcType standard(DataType type, int code, Class<?> javaClass, int precision) {
        return new JdbcType(type, type.kind().name(), code, javaClass, precision);
    }

    public int scale() {
        return type.scale();
    }

    public boolean isSigned() {
        return type.kind().isNumber();
    }

    public boolean isCaseSensitive() {
        String collation = type.collation();
        return type.kind().isText() && (collation == null || !collation.matches(".*-ks-level[12].*"));
    }

    /** The characters that the text of an ordinary value can take. */
    public int displaySize() {
        return switch (type.kind()) {
            case NULL -> "NULL".length();
            case BOOLEAN -> "false".length();
            case TINYINT, SMALLINT, INTEGER, BIGINT -> precision + 1;
            case DECIMAL -> 1 + Math.max(1, precision - scale()) + (scale() == 0 ? 0 : scale() + 1);
            case REAL, DOUBLE -> FLOATING_WIDTH;
            default -> precision;
        };
    }
}
