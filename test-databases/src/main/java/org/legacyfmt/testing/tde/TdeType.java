package org.legacyfmt.testing.tde;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** The fixed-width types, and how boxed values are stored in them. */
enum TdeType {
    BIT(1, 0x80),
    TINY(1, 0x80),
    SHORT(2, 0x8000),
    LONG(4, 0x8000_0000L),
    BIGINT(8, Long.MIN_VALUE),
    OID(8, Long.MIN_VALUE),
    FLOAT(4, 0x7FC1_0000),
    DOUBLE(8, 0x7FF9_0000_0000_0000L),
    DATE(4, 0xFFFF_FFFFL),
    DATETIME(8, -1);

    private static final long DAY_OF_1970 = 2_440_587;
    private static final long TICKS_PER_DAY = 864_000_000;
    private static final long NANOS_PER_TICK = 100_000;

    final int width;
    private final long nullCell;

    TdeType(int width, long nullCell) {
        this.width = width;
        this.nullCell = nullCell;
    }

    long cell(@Nullable Object value) {
        if (value == null) {
            return nullCell;
        }
        return switch (this) {
            case BIT -> (Boolean) value ? 1 : 0;
            case FLOAT -> Float.floatToIntBits(((Number) value).floatValue()) & CellEncoder.mask(width);
            case DOUBLE -> Double.doubleToLongBits(((Number) value).doubleValue());
            case DATE -> ((LocalDate) value).toEpochDay() + DAY_OF_1970;
            case DATETIME ->
                DATE.cell(((LocalDateTime) value).toLocalDate()) * TICKS_PER_DAY
                        + ((LocalDateTime) value).toLocalTime().toNanoOfDay() / NANOS_PER_TICK;
            default -> ((Number) value).longValue() & CellEncoder.mask(width);
        };
    }

    /** The order of values that are not NULL. */
    int compare(Object left, Object right) {
        if (this == FLOAT || this == DOUBLE) {
            return Double.compare(((Number) left).doubleValue(), ((Number) right).doubleValue());
        }
        int shift = Long.SIZE - Byte.SIZE * width;
        return Long.compare(cell(left) << shift, cell(right) << shift);
    }

    /** A value as the statistics spell it. */
    String text(Object value) {
        return switch (this) {
            case BIT -> (Boolean) value ? "t" : "f";
            case DATETIME ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME
                        .format((LocalDateTime) value)
                        .replace('T', ' ');
            default -> value.toString();
        };
    }
}
