package org.legacyfmt.q.storage;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;

/** The 18 types of q's atoms and vectors. */
public enum QType {
    BOOLEAN(1, 1, DataType.BOOLEAN),
    GUID(2, 16, DataType.UUID),
    BYTE(4, 1, DataType.SMALLINT),
    SHORT(5, 2, DataType.SMALLINT),
    INT(6, 4, DataType.INTEGER),
    LONG(7, 8, DataType.BIGINT),
    REAL(8, 4, DataType.REAL),
    FLOAT(9, 8, DataType.DOUBLE),
    /** Not CHAR(1): q stores a partition whose strings are all single letters as a vector of this type. */
    CHAR(10, 1, DataType.VARCHAR),
    SYMBOL(11, 0, DataType.VARCHAR),
    TIMESTAMP(12, 8, DataType.timestamp(9)),
    MONTH(13, 4, DataType.DATE),
    DATE(14, 4, DataType.DATE),
    DATETIME(15, 8, DataType.timestamp(3)),
    TIMESPAN(16, 8, DataType.DURATION),
    MINUTE(17, 4, DataType.time(0)),
    SECOND(18, 4, DataType.time(0)),
    TIME(19, 4, DataType.time(3));

    private static final @Nullable QType[] BY_CODE = new QType[TIME.code + 1];

    static {
        for (QType type : values()) {
            BY_CODE[type.code] = type;
        }
    }

    private final int code;
    private final int width;

    @SuppressWarnings("ImmutableEnumChecker") // DataType copies its list of children.
    private final DataType sqlType;

    QType(int code, int width, DataType sqlType) {
        this.code = code;
        this.width = width;
        this.sqlType = sqlType;
    }

    static @Nullable QType ofCode(int code) {
        return code >= 0 && code < BY_CODE.length ? BY_CODE[code] : null;
    }

    int code() {
        return code;
    }

    /** The bytes of one element; 0 for a symbol, which ends at a NUL. */
    int width() {
        return width;
    }

    DataType sqlType() {
        return sqlType;
    }

    String qName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether the types differ at most in range or precision, so that one column may have both over the years. */
    boolean isKinOf(QType other) {
        Kind kind = sqlType.kind();
        return kind == other.sqlType.kind()
                || (kind.isInteger() && other.sqlType.kind().isInteger());
    }
}
