package org.legacyfmt.function.format;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.JulianFields;
import java.time.temporal.TemporalAdjusters;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.expression.Zones;

/**
 * Reads one text by a {@link TimeFormat}. A template reads as leniently as in PostgreSQL: any separator stands for any
 * other, and the text may end early or go on. A {@code strptime} format must match, but for the amount of white space.
 */
final class TimeParser {
    private static final Pattern ZONE = Pattern.compile("[+-]\\d\\d?(:?\\d\\d)?(:\\d\\d)?|[A-Za-z][\\w/+-]*");
    private static final int STRPTIME_YEAR = 1900;
    private static final int MAX_DIGITS = 12;
    private static final int FIELD_COUNT = TimeField.values().length;

    private final TimeFormat format;
    private final String text;
    private final Set<TimeField> given = EnumSet.noneOf(TimeField.class);
    private final long[] fields = new long[FIELD_COUNT];
    private ZoneId zone = ZoneOffset.UTC;
    private int position;

    /** Throws {@code DateTimeException} or {@code ArithmeticException}, here or later, if the text does not fit. */
    TimeParser(TimeFormat format, String text) {
        this.format = format;
        this.text = text;
        List<TimeFormat.Part> parts = format.parts();
        skipSpace();
        for (int i = 0; i < parts.size() && !(format.isTemplate() && position == text.length()); i++) {
            TimeFormat.Part next = i + 1 < parts.size() ? parts.get(i + 1) : null;
            read(
                    parts.get(i),
                    next instanceof TimeFormat.Digits || next instanceof TimeFormat.Fraction,
                    next instanceof TimeFormat.Zone);
        }
        skipSpace();
        require(format.isTemplate() || position == text.length(), "it goes on after the format");
    }

    /** A missing field takes its first value. */
    LocalDate date() {
        if (given.contains(TimeField.JULIAN_DAY)) {
            return LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, get(TimeField.JULIAN_DAY, 0));
        }
        if (given.contains(TimeField.UNIX_SECOND)) {
            return LocalDate.EPOCH.plusDays(Math.floorDiv(value(TimeField.UNIX_SECOND), Ticks.SECONDS_PER_DAY));
        }
        if (hasAny(TimeField.ISO_YEAR, TimeField.ISO_WEEK, TimeField.ISO_DAY_OF_YEAR)) {
            return isoDate();
        }
        LocalDate newYear = LocalDate.of(year(), 1, 1);
        if (hasAny(TimeField.DAY_OF_YEAR, TimeField.WEEK_OF_YEAR) && !hasAny(TimeField.DAY)) {
            return newYear.withDayOfYear(get(TimeField.DAY_OF_YEAR, get(TimeField.WEEK_OF_YEAR, 1) * 7 - 6));
        }
        if (hasAny(TimeField.SUNDAY_WEEK, TimeField.MONDAY_WEEK) && !hasAny(TimeField.DAY)) {
            DayOfWeek first = hasAny(TimeField.SUNDAY_WEEK) ? DayOfWeek.SUNDAY : DayOfWeek.MONDAY;
            int week = get(TimeField.SUNDAY_WEEK, get(TimeField.MONDAY_WEEK, 0));
            require(week <= 53, "there is no such week");
            LocalDate start = newYear.with(TemporalAdjusters.nextOrSame(first)).plusWeeks(week - 1L);
            return start.with(TemporalAdjusters.nextOrSame(weekday(first)));
        }
        return LocalDate.of(
                year(),
                orFirst(get(TimeField.MONTH, 1)),
                orFirst(get(TimeField.DAY, get(TimeField.WEEK_OF_MONTH, 1) * 7 - 6)));
    }

    LocalDateTime inUtc() {
        int twelve = get(TimeField.HOUR_OF_TWELVE, 12);
        require(twelve >= 1 && twelve <= 12, "there is no such hour on a clock of twelve");
        int hour = get(TimeField.HOUR, twelve % 12);
        if (hasAny(TimeField.HALF_OF_DAY) && hour <= 12) {
            hour = hour % 12 + 12 * get(TimeField.HALF_OF_DAY, 0);
        }
        LocalTime time = hasAny(TimeField.SECOND_OF_DAY, TimeField.UNIX_SECOND)
                ? LocalTime.ofSecondOfDay(get(
                        TimeField.SECOND_OF_DAY, Math.floorMod(value(TimeField.UNIX_SECOND), Ticks.SECONDS_PER_DAY)))
                : LocalTime.of(hour, get(TimeField.MINUTE, 0), get(TimeField.SECOND, 0));
        return Zones.toUtc(date().atTime(time.withNano(get(TimeField.NANOSECOND, 0))), zone);
    }

    private void read(TimeFormat.Part part, boolean isBeforeNumber, boolean isBeforeZone) {
        if (part instanceof TimeFormat.Literal literal) {
            String expected = literal.text();
            for (int at = 0; at < expected.length(); at = expected.offsetByCodePoints(at, 1)) {
                skip(expected.codePointAt(at), isBeforeZone);
            }
            return;
        }
        skipSpace();
        if (part instanceof TimeFormat.Digits digits) {
            readDigits(digits, isBeforeNumber);
        } else if (part instanceof TimeFormat.Fraction fraction) {
            int start = position;
            long value = number(isBeforeNumber ? fraction.digits() : DataType.NANO_SCALE);
            set(TimeField.NANOSECOND, value * Ticks.perSecond(DataType.NANO_SCALE - (position - start)));
        } else if (part instanceof TimeFormat.Names names) {
            readName(names);
        } else {
            Matcher name = ZONE.matcher(text).region(position, text.length());
            require(name.lookingAt(), "a zone is missing");
            zone = Zones.inLiteral(name.group());
            position = name.end();
        }
    }

    private void skip(int expected, boolean isBeforeZone) {
        int found = position < text.length() ? text.codePointAt(position) : -1;
        if (Character.isWhitespace(expected) && (Character.isWhitespace(found) || !format.isTemplate())) {
            skipSpace();
        } else if (!format.isTemplate()) {
            if (Character.toLowerCase(found) != Character.toLowerCase(expected)) {
                throw new DateTimeException("expected " + Character.toString(expected));
            }
            position += Character.charCount(found);
        } else if (found >= 0 && Character.isLetterOrDigit(expected)) {
            position += Character.charCount(found);
        } else if (!Character.isLetterOrDigit(expected)) {
            skipSpace();
            int mark = position < text.length() ? text.codePointAt(position) : '0';
            boolean isSign = isBeforeZone && (mark == '+' || mark == '-');
            position += Character.isLetterOrDigit(mark) || isSign ? 0 : Character.charCount(mark);
        }
    }

    /** A number has its width only where another follows it directly. */
    private void readDigits(TimeFormat.Digits digits, boolean isBeforeNumber) {
        TimeField field = digits.field();
        boolean isSigned =
                field == TimeField.YEAR || field == TimeField.PROLEPTIC_YEAR || field == TimeField.UNIX_SECOND;
        boolean isNegative = isSigned && text.startsWith("-", position);
        position += isNegative ? 1 : 0;
        int start = position;
        long value = number(
                (isBeforeNumber && digits.ordinal().isEmpty())
                                || (!format.isTemplate() && !(isSigned && digits.width() >= 4))
                        ? digits.width()
                        : MAX_DIGITS);
        if (digits.isShortYear() && position - start < 4) {
            // The year nearest to 2020; C's turn of the century comes one year earlier.
            value += value < (format.isTemplate() ? 70 : 69) ? 2000 : value < 100 ? 1900 : value < 520 ? 2000 : 1000;
        }
        set(field, isNegative ? -value : value);
        position = Math.min(text.length(), position + digits.ordinal().length());
    }

    /** Takes the longest name that fits, so that VIII is not read as V. */
    private void readName(TimeFormat.Names names) {
        int best = -1;
        int length = 0;
        for (int i = 0; i < names.names().size(); i++) {
            String name = names.names().get(i).text().strip();
            if (name.length() > length && text.regionMatches(true, position, name, 0, name.length())) {
                best = i;
                length = name.length();
            }
        }
        require(
                best >= 0,
                "expected a name such as " + names.names().get(0).text().strip());
        set(names.field(), names.first() + (long) best);
        position += length;
    }

    private long number(int maxDigits) {
        int start = position;
        long value = 0;
        while (position < text.length()
                && position - start < maxDigits
                && text.charAt(position) >= '0'
                && text.charAt(position) <= '9') {
            value = 10 * value + (text.charAt(position++) - '0');
        }
        require(position > start, "expected a number");
        return value;
    }

    private LocalDate isoDate() {
        require(
                !hasAny(
                        TimeField.YEAR,
                        TimeField.PROLEPTIC_YEAR,
                        TimeField.MONTH,
                        TimeField.DAY,
                        TimeField.DAY_OF_YEAR),
                "the format mixes ISO weeks with calendar fields; use IYYY with IW, and YYYY with MM");
        require(hasAny(TimeField.ISO_YEAR), "an ISO week needs its ISO year");
        int year = get(TimeField.ISO_YEAR, 0);
        if (!hasAny(TimeField.ISO_WEEK, TimeField.ISO_DAY_OF_YEAR)) {
            return LocalDate.of(year, 1, 1);
        }
        int day = get(
                TimeField.ISO_DAY_OF_YEAR,
                get(TimeField.ISO_WEEK, 1) * 7 - 7 + weekday(DayOfWeek.MONDAY).getValue());
        require(day >= 1 && day <= 53 * 7, "there is no such week");
        return LocalDate.of(year, 1, 4).with(DayOfWeek.MONDAY).plusDays(day - 1L);
    }

    private int year() {
        if (!format.isTemplate()) {
            return get(TimeField.PROLEPTIC_YEAR, get(TimeField.YEAR, STRPTIME_YEAR));
        }
        int year = get(TimeField.YEAR, 0);
        if (hasAny(TimeField.CENTURY)
                && format.parts().stream()
                        .noneMatch(part -> part instanceof TimeFormat.Digits digits
                                && digits.field() == TimeField.YEAR
                                && digits.width() > 2)) {
            year = (get(TimeField.CENTURY, 0) - 1) * 100
                    + (hasAny(TimeField.YEAR) ? Math.floorMod(year - 1, 100) + 1 : 1);
        }
        int signed = get(TimeField.ERA, 0) == 1 ? -year : year;
        return signed < 0 ? signed + 1 : signed;
    }

    private DayOfWeek weekday(DayOfWeek otherwise) {
        if (hasAny(TimeField.WEEKDAY, TimeField.WEEKDAY_FROM_ZERO)) {
            return DayOfWeek.SUNDAY.plus(get(TimeField.WEEKDAY_FROM_ZERO, get(TimeField.WEEKDAY, 1) - 1));
        }
        return DayOfWeek.of(get(TimeField.ISO_WEEKDAY, otherwise.getValue()));
    }

    /** PostgreSQL takes a month or a day of 0 for one that was not given. */
    private int orFirst(int number) {
        return number == 0 && format.isTemplate() ? 1 : number;
    }

    @SuppressWarnings("EnumOrdinal")
    private void set(TimeField field, long value) {
        require(given.add(field) || value(field) == value, "a field has two values");
        fields[field.ordinal()] = value;
    }

    private int get(TimeField field, int otherwise) {
        return given.contains(field) ? Math.toIntExact(value(field)) : otherwise;
    }

    /** It is 0 unless it was given. */
    @SuppressWarnings("EnumOrdinal")
    private long value(TimeField field) {
        return fields[field.ordinal()];
    }

    private boolean hasAny(TimeField... wanted) {
        for (TimeField field : wanted) {
            if (given.contains(field)) {
                return true;
            }
        }
        return false;
    }

    private void skipSpace() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new DateTimeException(problem);
        }
    }
}
