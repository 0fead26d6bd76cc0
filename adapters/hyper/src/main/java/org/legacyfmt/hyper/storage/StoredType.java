package org.legacyfmt.hyper.storage;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.legacyfmt.core.type.Ticks;

/** The catalog's types, and how the integers that most of them are stored as map to a vector's longs. */
enum StoredType {
    BOOL("Bool", 1, 0, 0, 1),
    SMALL_INT("SmallInt", 2, 0, Short.MIN_VALUE, Short.MAX_VALUE),
    INTEGER("Integer", 4, 0, Integer.MIN_VALUE, Integer.MAX_VALUE),
    BIG_INT("BigInt", 8),
    OID("Oid", 4, 0, 0, 0xFFFFFFFFL),
    NUMERIC("Numeric", 8),
    BIG_NUMERIC("BigNumeric", 16),
    FLOAT("Float", 4),
    DOUBLE("Double", 8),
    DATE("Date", 4, Julian.DAY_OF_1970, -Julian.DAY_OF_1970, Integer.MAX_VALUE),
    TIME("Time", 8, 0, 0, Julian.MICROS_PER_DAY),
    TIMESTAMP("Timestamp", 8, Julian.MICROS_OF_2000, -Julian.MICROS_OF_2000, Long.MAX_VALUE),
    TIMESTAMP_TZ("TimestampTZ", 8, Julian.MICROS_OF_2000, -Julian.MICROS_OF_2000, Long.MAX_VALUE),
    INTERVAL("Interval", 16),
    UUID("UUID", 16),
    CHAR1("Char1", 4, 0, 0, Character.MAX_CODE_POINT),
    CHAR("Char", 0),
    VARCHAR("Varchar", 0),
    JSON("JSON", 0),
    BYTEA("Bytea", 0),
    GEOGRAPHY("Geography", 0);

    static final int WIDE = 16;

    /** PostgreSQL's aliases of an object identifier. They are stored as its number, and only the engine knows the names. */
    private static final Set<String> OID_ALIASES = Set.of(
            "RegClass", "RegConfig", "RegDictionary", "RegOper", "RegOperator", "RegProc", "RegProcedure", "RegType");

    private static final class Julian {
        static final long MICROS_PER_DAY = 86_400_000_000L;
        static final long DAY_OF_1970 = 2_440_588;
        static final long MICROS_OF_2000 = (DAY_OF_1970 + Ticks.EPOCH_DAY) * MICROS_PER_DAY;
    }

    final String catalogName;

    /** The bytes of one value, or 0 for strings. */
    final int width;

    /** The stored integer that a vector holds as 0. */
    final long epoch;

    /** The range of a vector's values. */
    final long lowest;

    final long highest;

    StoredType(String catalogName, int width) {
        this(catalogName, width, 0, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    StoredType(String catalogName, int width, long epoch, long lowest, long highest) {
        this.catalogName = catalogName;
        this.width = width;
        this.epoch = epoch;
        this.lowest = lowest;
        this.highest = highest;
    }

    static Optional<StoredType> named(String name) {
        if (OID_ALIASES.contains(name)) {
            return Optional.of(OID);
        }
        return Arrays.stream(values())
                .filter(type -> type.catalogName.equals(name))
                .findFirst();
    }

    boolean isString() {
        return width == 0;
    }

    boolean isText() {
        return this == CHAR || this == VARCHAR || this == JSON;
    }

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /** Whether a stored value is narrower than a long and has a sign to extend. */
    boolean isSigned() {
        return this == SMALL_INT || this == INTEGER;
    }
}
