package org.legacyfmt.core.type;

import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** Converts between {@code java.time} and the whole numbers of {@code 10^-scale} seconds that vectors hold. */
public final class Ticks {
    /** 2000-01-01, from which timestamps count, in days since 1970-01-01. */
    public static final int EPOCH_DAY = 10_957;

    public static final int SECONDS_PER_DAY = 86_400;

    private static final long EPOCH_SECOND = (long) EPOCH_DAY * SECONDS_PER_DAY;

    private Ticks() {}

    public static long perSecond(int scale) {
        return LongMath.pow(10, scale);
    }

    public static long perDay(int scale) {
        return perSecond(scale) * SECONDS_PER_DAY;
    }

    public static Duration toDuration(long ticks, int scale) {
        long unit = perSecond(scale);
        return Duration.ofSeconds(
                Math.floorDiv(ticks, unit), Math.floorMod(ticks, unit) * perSecond(DataType.NANO_SCALE - scale));
    }

    /** Throws {@code ArithmeticException} beyond the range of a {@code Duration}. */
    public static Duration toDuration(BigInteger ticks, int scale) {
        BigInteger[] parts = ticks.divideAndRemainder(BigInteger.valueOf(perSecond(scale)));
        return Duration.ofSeconds(parts[0].longValueExact()).plus(toDuration(parts[1].longValue(), scale));
    }

    public static LocalDateTime toDateTime(Duration sinceEpoch) {
        return LocalDateTime.ofEpochSecond(
                Math.addExact(sinceEpoch.getSeconds(), EPOCH_SECOND), sinceEpoch.getNano(), UTC);
    }

    public static Duration sinceEpoch(LocalDateTime time) {
        return Duration.ofSeconds(time.toEpochSecond(UTC) - EPOCH_SECOND, time.get(NANO_OF_SECOND));
    }

    /** A boxed date or timestamp as a timestamp. */
    public static LocalDateTime point(Object value) {
        return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
    }

    public static Duration timeOfDay(LocalDateTime time) {
        return Duration.ofNanos(time.toLocalTime().toNanoOfDay());
    }

    /** Rounds the digits below the nanosecond in the given way. */
    public static Duration ofSeconds(BigDecimal seconds, RoundingMode rounding) {
        return toDuration(seconds.setScale(DataType.NANO_SCALE, rounding).unscaledValue(), DataType.NANO_SCALE);
    }

    /** The seconds in one unit of a date or a time, or what one unit of a number is worth. */
    public static BigDecimal unit(DataType type) {
        return type.kind() == Kind.DATE
                ? BigDecimal.valueOf(SECONDS_PER_DAY)
                : BigDecimal.ONE.movePointLeft(type.scale());
    }

    public static BigDecimal seconds(Duration duration) {
        return BigDecimal.valueOf(duration.getSeconds())
                .add(BigDecimal.valueOf(duration.getNano(), DataType.NANO_SCALE));
    }
}
