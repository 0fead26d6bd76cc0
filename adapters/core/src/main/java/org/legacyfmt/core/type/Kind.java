package org.legacyfmt.core.type;

/**
 * The families of SQL types. Each says what a vector holds for it, and the class of one boxed value.
 *
 * <p>Decimals and times are whole numbers of {@code 10^-scale} units. They are longs where they fit, and otherwise the
 * batch holds {@code BigInteger}s in an {@code ObjectVector}, so no digit and no range is ever lost.
 */
public enum Kind {
    /** The type of a bare NULL. */
    NULL(Storage.LONG),
    /** 0 or 1; boxed as {@code Boolean}. */
    BOOLEAN(Storage.LONG),
    /** Boxed as {@code Long}, like all integers. */
    TINYINT(Storage.LONG),
    SMALLINT(Storage.LONG),
    INTEGER(Storage.LONG),
    BIGINT(Storage.LONG),
    /** The unscaled value; boxed as {@code BigDecimal}. */
    DECIMAL(Storage.LONG),
    /** Widened; boxed as {@code Double}. */
    REAL(Storage.DOUBLE),
    DOUBLE(Storage.DOUBLE),
    /** Well-formed UTF-8, padded as stored; boxed as {@code String}, like all text. */
    CHAR(Storage.BYTES),
    VARCHAR(Storage.BYTES),
    JSON(Storage.BYTES),
    /** Well-known text. */
    GEOGRAPHY(Storage.BYTES),
    /** Boxed as {@code byte[]}. */
    VARBINARY(Storage.BYTES),
    /** The 16 bytes in printed order; boxed as {@code UUID}. */
    UUID(Storage.BYTES),
    /** Days since 1970-01-01, within the range of an int; boxed as {@code LocalDate}. */
    DATE(Storage.LONG),
    /** Units since midnight, possibly negative or past 24:00; boxed as {@code Duration}. */
    TIME(Storage.LONG),
    /** Units since 2000-01-01T00:00, with which every stored timestamp fits a long; boxed as {@code LocalDateTime}. */
    TIMESTAMP(Storage.LONG),
    /** As TIMESTAMP, in UTC. */
    TIMESTAMP_TZ(Storage.LONG),
    /** INTERVAL DAY TO SECOND, in units; boxed as {@code Duration}. */
    DURATION(Storage.LONG),
    /** Months, days and time; held and boxed as {@link Interval}. */
    INTERVAL(Storage.OBJECT),
    /** Held and boxed as a {@code List} of boxed elements, which may be null. */
    ARRAY(Storage.OBJECT),
    /** Held and boxed as a {@code List} of boxed fields, which may be null. */
    ROW(Storage.OBJECT);

    /** Which flat vector holds a kind. */
    public enum Storage {
        LONG,
        DOUBLE,
        BYTES,
        OBJECT
    }

    private final Storage storage;

    Kind(Storage storage) {
        this.storage = storage;
    }

    public Storage storage() {
        return storage;
    }

    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    public boolean isExactNumber() {
        return isInteger() || this == DECIMAL;
    }

    public boolean isFloating() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isNumber() {
        return isExactNumber() || isFloating();
    }

    public boolean isText() {
        return this == CHAR || this == VARCHAR || this == JSON || this == GEOGRAPHY;
    }

    public boolean isTimestamp() {
        return this == TIMESTAMP || this == TIMESTAMP_TZ;
    }

    /** Whether values count units of {@code 10^-scale}, and so may outgrow a long. */
    public boolean isScaled() {
        return this == DECIMAL || this == TIME || this == DURATION || isTimestamp();
    }
}
