package org.legacyfmt.q.storage;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;

/** The 18 types of q's atoms and vectors. */
public enum QType {
    BOOLEAN(1, 1, Kind.BOOLEAN, 0),
    GUID(2, 16, Kind.UUID, 0),
    BYTE(4, 1, Kind.SMALLINT, 0),
    SHORT(5, 2, Kind.SMALLINT, 0),
    INT(6, 4, Kind.INTEGER, 0),
    LONG(7, 8, Kind.BIGINT, 0),
    REAL(8, 4, Kind.REAL, 0),
    FLOAT(9, 8, Kind.DOUBLE, 0),
    /** Not CHAR(1): q stores a partition whose strings are all single letters as a vector of this type. */
    CHAR(10, 1, Kind.VARCHAR, 0),
    SYMBOL(11, 0, Kind.VARCHAR, 0),
    TIMESTAMP(12, 8, Kind.TIMESTAMP, 9),
    MONTH(13, 4, Kind.DATE, 0),
    DATE(14, 4, Kind.DATE, 0),
    DATETIME(15, 8, Kind.TIMESTAMP, 3),
    TIMESPAN(16, 8, Kind.DURATION, 9),
    MINUTE(17, 4, Kind.TIME, 0),
    SECOND(18, 4, Kind.TIME, 0),
    TIME(19, 4, Kind.TIME, 3);

    private static final @Nullable QType[] BY_CODE = new QType[TIME.code + 1];

    static {
        for (QType type : values()) {
            BY_CODE[type.code] = type;
        }
    }

    private final int code;
    private final int width;
    private final Kind kind;
    private final int scale;

    QType(int code, int width, Kind kind, int scale) {
        this.code = code;
        this.width = width;
        this.kind = kind;
        this.scale = scale;
    }

    public static @Nullable QType ofCode(int code) {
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
        return new DataType(kind, 0, scale, List.of(), null);
    }

    String qName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether every value of the other type is exactly a value of this one. No float holds every long. */
    boolean holds(QType other) {
        return this == other
                || switch (this) {
                    case BYTE -> BOOLEAN.holds(other);
                    case SHORT -> BYTE.holds(other);
                    case INT, REAL -> SHORT.holds(other);
                    case LONG -> INT.holds(other);
                    case FLOAT -> INT.holds(other) || REAL.holds(other);
                    case SYMBOL -> CHAR.holds(other);
                    case DATE -> MONTH.holds(other);
                    case DATETIME -> DATE.holds(other);
                    case TIMESTAMP -> DATETIME.holds(other);
                    case SECOND -> MINUTE.holds(other);
                    case TIME -> SECOND.holds(other);
                    case TIMESPAN -> TIME.holds(other);
                    case BOOLEAN, GUID, CHAR, MONTH, MINUTE -> false;
                };
    }

    /** The narrowest type that holds both. Int and real are the one pair for which that is neither of them. */
    Optional<QType> widen(QType other) {
        return Stream.of(this, other, FLOAT)
                .filter(type -> type.holds(this) && type.holds(other))
                .findFirst();
    }
}
