package org.legacyfmt.sqlite1.typing;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import org.legacyfmt.core.type.DataType;

/** Reads {@code 2000-08-17}, with or without a time such as {@code 09:30}, {@code 09:30:05} or {@code 09:30:05.25}. */
final class DateText {
    private static final int INVALID = -1;
    private static final int SHORTEST_MONTH = 28;

    private byte[] bytes = {};
    private int position;
    private int year;
    private int month;
    private int day;
    private boolean dateOnly;
    private int secondOfDay;
    private int nano;
    private int fractionDigits;

    /** Reads a value that a zero byte ends. */
    boolean parse(byte[] text, int start) {
        bytes = text;
        position = start;
        secondOfDay = 0;
        nano = 0;
        fractionDigits = 0;
        year = number(4, 9999);
        month = accept('-') ? number(2, 12) : INVALID;
        day = accept('-') ? number(2, 31) : INVALID;
        if (year < 1
                || month < 1
                || day < 1
                || (day > SHORTEST_MONTH && day > Month.of(month).length(Year.isLeap(year)))) {
            return false;
        }

        dateOnly = text[position] == 0;
        return dateOnly || ((accept(' ') || accept('T')) && readTime() && text[position] == 0);
    }

    long epochDay() {
        return LocalDate.of(year, month, day).toEpochDay();
    }

    boolean isDateOnly() {
        return dateOnly;
    }

    boolean isMidnight() {
        return secondOfDay == 0 && nano == 0;
    }

    int secondOfDay() {
        return secondOfDay;
    }

    int nano() {
        return nano;
    }

    /** Not counting zeros at the end. */
    int fractionDigits() {
        return fractionDigits;
    }

    LocalDateTime toDateTime() {
        return LocalDate.of(year, month, day)
                .atTime(LocalTime.ofSecondOfDay(secondOfDay).withNano(nano));
    }

    private boolean readTime() {
        int hour = number(2, 23);
        int minute = accept(':') ? number(2, 59) : INVALID;
        boolean hasSeconds = accept(':');
        int second = hasSeconds ? number(2, 59) : 0;
        secondOfDay = (hour * 60 + minute) * 60 + second;
        return hour >= 0 && minute >= 0 && second >= 0 && (!hasSeconds || !accept('.') || readFraction());
    }

    private boolean readFraction() {
        int count = 0;
        for (int unit = 100_000_000; isDigit(); unit /= 10) {
            int digit = bytes[position++] - '0';
            count++;
            nano += digit * unit;
            if (digit != 0) {
                fractionDigits = count;
            }
        }
        return count > 0 && fractionDigits <= DataType.NANO_SCALE;
    }

    private int number(int length, int max) {
        int value = 0;
        for (int i = 0; i < length; i++) {
            if (!isDigit()) {
                return INVALID;
            }
            value = value * 10 + bytes[position++] - '0';
        }
        return value <= max ? value : INVALID;
    }

    private boolean isDigit() {
        return bytes[position] >= '0' && bytes[position] <= '9';
    }

    private boolean accept(char expected) {
        if (bytes[position] != expected) {
            return false;
        }
        position++;
        return true;
    }
}
