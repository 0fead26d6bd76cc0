package org.legacyfmt.testing.q;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * q's 18 types. Each takes null if q has a null for it, and a {@code Number} as the value to store, which is how to
 * write an infinity. Guids also take {@code UUID}, chars and symbols {@code String}, dates and months {@code LocalDate},
 * timestamps and datetimes {@code LocalDateTime}, and the other times {@code Duration} or {@code LocalTime}.
 */
public enum ElementType {
    BOOLEAN(1, 1),
    GUID(2, 16),
    BYTE(4, 1),
    SHORT(5, 2),
    INT(6, 4),
    LONG(7, 8),
    REAL(8, 4),
    FLOAT(9, 8),
    CHAR(10, 1),
    SYMBOL(11, 0),
    TIMESTAMP(12, 8),
    MONTH(13, 4),
    DATE(14, 4),
    DATETIME(15, 8),
    TIMESPAN(16, 8),
    MINUTE(17, 4),
    SECOND(18, 4),
    TIME(19, 4);

    private static final LocalDateTime EPOCH = LocalDateTime.of(2000, 1, 1, 0, 0);
    private static final long NULL_FLOAT = 0xfff8_0000_0000_0000L;
    private static final long NULL_REAL = 0xffc0_0000L;
    private static final double MILLIS_PER_DAY = 86_400_000;

    final int code;
    final int width;

    ElementType(int code, int width) {
        this.code = code;
        this.width = width;
    }

    void write(@Nullable Object value, ByteOutput sink, Charset charset) {
        if (this == SYMBOL) {
            sink.name(value == null ? "" : (String) value, charset);
        } else if (this == GUID) {
            UUID guid = value == null ? new UUID(0, 0) : (UUID) value;
            sink.bytes(Longs.toByteArray(guid.getMostSignificantBits()));
            sink.bytes(Longs.toByteArray(guid.getLeastSignificantBits()));
        } else {
            sink.number(value == null ? nullBits() : bits(value, charset), width);
        }
    }

    private long nullBits() {
        return switch (this) {
            case BOOLEAN, BYTE -> throw new IllegalArgumentException("q has no null " + this);
            case CHAR -> ' ';
            case REAL -> NULL_REAL;
            case FLOAT, DATETIME -> NULL_FLOAT;
            default -> Long.MIN_VALUE >> (Long.SIZE - width * Byte.SIZE);
        };
    }

    private long bits(Object value, Charset charset) {
        if (value instanceof Number number) {
            return switch (this) {
                case REAL -> Float.floatToRawIntBits(number.floatValue());
                case FLOAT, DATETIME -> Double.doubleToRawLongBits(number.doubleValue());
                default -> number.longValue();
            };
        }
        return switch (this) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case CHAR -> Iterables.getOnlyElement(Bytes.asList(value.toString().getBytes(charset)));
            case TIMESTAMP -> ChronoUnit.NANOS.between(EPOCH, (LocalDateTime) value);
            case MONTH -> ChronoUnit.MONTHS.between(EPOCH.toLocalDate(), ((LocalDate) value).withDayOfMonth(1));
            case DATE -> ChronoUnit.DAYS.between(EPOCH.toLocalDate(), (LocalDate) value);
            case DATETIME -> bits(ChronoUnit.MILLIS.between(EPOCH, (LocalDateTime) value) / MILLIS_PER_DAY, charset);
            case TIMESPAN -> duration(value).toNanos();
            case MINUTE -> duration(value).toMinutes();
            case SECOND -> duration(value).toSeconds();
            case TIME -> duration(value).toMillis();
            default -> throw new IllegalArgumentException("Not a " + this + ": " + value);
        };
    }

    private static Duration duration(Object value) {
        return value instanceof LocalTime time ? Duration.ofNanos(time.toNanoOfDay()) : (Duration) value;
    }
}
