package org.legacyfmt.expression;

import com.google.common.math.LongMath;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/**
 * Reads the plainest spellings of numbers, dates and timestamps straight from UTF-8, for one thread. A row in any other
 * spelling is left to {@link Conversions}.
 */
final class TextScanner implements Kernel {
    private static final long UNREAD = Long.MIN_VALUE;
    private static final long MAX_EXACT_DOUBLE = 1L << 53;
    private static final int DATE_LENGTH = "2024-01-02".length();
    private static final int TIMESTAMP_LENGTH = "2024-01-02 09:30:00".length();

    private final DataType type;
    private final Function<Object, @Nullable Object> exact;
    private final long greatest;
    private final Gatherer gatherer = new Gatherer();
    private byte[] data = {};

    /** How many of the digits that {@link #digits} read stood after the point. */
    private int fractionDigits;

    TextScanner(DataType type, Function<Object, @Nullable Object> exact) {
        this.type = type;
        this.exact = exact;
        this.greatest = type.kind().isExactNumber() ? CastLoops.greatestUnits(type) : Long.MAX_VALUE;
    }

    static boolean reads(DataType type) {
        Kind kind = type.kind();
        return (kind.isExactNumber() && type.scale() <= Casts.MAX_LONG_DIGITS)
                || kind == Kind.DOUBLE
                || CommonTypes.isPointInTime(kind);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        BytesVector texts = (BytesVector) gatherer.flatten(arguments[0]);
        data = texts.data();
        VectorBuilder results = new VectorBuilder(type, size);
        for (int row = 0; row < size; row++) {
            if (texts.isNull(row)) {
                results.appendNull();
            } else if (!append(texts.starts()[row], texts.ends()[row], results)) {
                results.append(exact.apply(texts.text(row)));
            }
        }
        return results.build();
    }

    private boolean append(int start, int end, VectorBuilder results) {
        if (type.kind() == Kind.DOUBLE) {
            // Two exact doubles have a correctly rounded quotient (Clinger's fast path). Zero is left out for its sign.
            long units = signed(start, end);
            boolean isExact = units != 0 && units > -MAX_EXACT_DOUBLE && units < MAX_EXACT_DOUBLE;
            if (isExact) {
                results.appendDouble((double) units / (double) LongMath.pow(10, fractionDigits));
            }
            return isExact;
        }
        long value = type.kind().isNumber() ? rescaled(signed(start, end)) : point(start, end);
        if (value != UNREAD) {
            results.appendLong(value);
        }
        return value != UNREAD;
    }

    private long rescaled(long units) {
        if (units == UNREAD || fractionDigits > type.scale()) {
            return UNREAD;
        }
        long scaled = LongMath.saturatedMultiply(units, LongMath.pow(10, type.scale() - fractionDigits));
        return scaled > -greatest && scaled < greatest ? scaled : UNREAD;
    }

    private long signed(int start, int end) {
        boolean isNegative = start < end && data[start] == '-';
        long magnitude = digits(isNegative ? start + 1 : start, end);
        return isNegative ? -magnitude : magnitude;
    }

    /** Up to 18 characters that are digits, with at most one point after the first. */
    private long digits(int start, int end) {
        if (start == end || end - start > Casts.MAX_LONG_DIGITS) {
            return UNREAD;
        }
        long value = 0;
        int point = -1;
        for (int i = start; i < end; i++) {
            int digit = data[i] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (data[i] == '.' && point < 0 && i > start) {
                point = i;
            } else {
                return UNREAD;
            }
        }
        fractionDigits = point < 0 ? 0 : end - point - 1;
        return value;
    }

    private long point(int start, int end) {
        long day = end - start < DATE_LENGTH ? UNREAD : epochDay(start);
        if (day == UNREAD || type.kind() == Kind.DATE) {
            return end - start == DATE_LENGTH ? day : UNREAD;
        }
        long time = end - start == DATE_LENGTH ? 0 : timeOfDay(start, end);
        long midnight = LongMath.saturatedMultiply(day - Ticks.EPOCH_DAY, Ticks.perDay(type.scale()));
        return time == UNREAD || midnight == Long.MIN_VALUE || midnight >= Long.MAX_VALUE - time
                ? UNREAD
                : midnight + time;
    }

    private long epochDay(int start) {
        int century = pair(start);
        int year = pair(start + 2);
        int month = pair(start + 5);
        int day = pair(start + 8);
        byte mark = data[start + 4];
        boolean isDate = (mark == '-' || mark == '.')
                && data[start + 7] == mark
                && (century | year) >= 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(century * 100L + year));
        return isDate ? LocalDate.of(century * 100 + year, month, day).toEpochDay() : UNREAD;
    }

    private long timeOfDay(int start, int end) {
        int clock = start + DATE_LENGTH + 1;
        boolean isClock = end - start >= TIMESTAMP_LENGTH
                && (data[clock - 1] == ' ' || data[clock - 1] == 'T')
                && data[clock + 2] == ':'
                && data[clock + 5] == ':'
                && (end - start == TIMESTAMP_LENGTH || data[clock + 8] == '.');
        if (!isClock) {
            return UNREAD;
        }
        int hour = pair(clock);
        int minute = pair(clock + 3);
        int second = pair(clock + 6);
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return UNREAD;
        }
        long seconds = rescaled(digits(clock + 6, end));
        return seconds == UNREAD ? UNREAD : (hour * 60L + minute) * 60 * Ticks.perSecond(type.scale()) + seconds;
    }

    /** Two digits, or -1. */
    private int pair(int position) {
        int tens = data[position] - '0';
        int ones = data[position + 1] - '0';
        return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : -1;
    }
}
