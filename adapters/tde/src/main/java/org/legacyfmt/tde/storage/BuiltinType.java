package org.legacyfmt.tde.storage;

import com.google.common.base.Ascii;
import java.util.Arrays;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Ticks;

/**
 * The fixed-width types. The writer picks the narrowest that holds a column's values, so all integers are BIGINT and all
 * floating-point numbers DOUBLE.
 */
enum BuiltinType {
    BIT(1, Byte.MIN_VALUE),
    TINY(1, Byte.MIN_VALUE),
    SHORT(2, Short.MIN_VALUE),
    LONG(4, Integer.MIN_VALUE),
    BIGINT(8, Long.MIN_VALUE),
    OID(8, Long.MIN_VALUE),
    FLOAT(4, 0x7FC1_0000),
    DOUBLE(8, 0x7FF9_0000_0000_0000L),
    DATE(4, -1),
    DATETIME(8, -1);

    /** One less than the Julian day number. */
    private static final long DAY_OF_1970 = 2_440_587;

    final int width;

    /** The stored value that means NULL, with its sign extended. */
    final long nullValue;

    BuiltinType(int width, long nullValue) {

        this.width = width;
        this.nullValue = nullValue;
    }

    static BuiltinType of(PropertyMap properties) {
        String name = properties.text("builtin");
        BuiltinType builtin = Arrays.stream(values())
                .filter(type -> Ascii.toLowerCase(type.name()).equals(name))
                .findFirst()
                .orElseThrow(() -> properties.place().unsupported("the type " + name));
        if (properties.number("size") != builtin.width) {
            throw properties.place().damaged("its type " + name + " cannot have the size " + properties.text("size"));
        }
        return builtin;
    }

    DataType type() {
        return switch (this) {
            case BIT -> DataType.BOOLEAN;
            case TINY, SHORT, LONG, BIGINT, OID -> DataType.BIGINT;
            case FLOAT, DOUBLE -> DataType.DOUBLE;
            case DATE -> DataType.DATE;
            case DATETIME -> DataType.timestamp(4);
        };
    }

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /** The stored integer that a vector holds as 0. */
    long epoch() {
        return switch (this) {
            case DATE -> DAY_OF_1970;
            case DATETIME -> (DAY_OF_1970 + Ticks.EPOCH_DAY) * Ticks.perDay(type().scale());
            default -> 0;
        };
    }

    /** Whether the type has all the stored integers between two. */
    boolean holds(long least, long greatest) {
        return switch (this) {
            case BIT -> least >= 0 && greatest <= 1;
            case DATE, DATETIME -> least >= 0;
            default -> true;
        };
    }
}
