package org.legacyfmt.expression;

import static java.lang.Integer.parseInt;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;

/** Reads dates and times in ISO's spelling and in q's. The year always comes first, so nothing is ambiguous. */
final class TimeText {
    private static final String CLOCK =
            "(?<hours>\\d{1,18}):(?<minutes>[0-5]?\\d)(:(?<seconds>[0-5]?\\d(\\.\\d{1,30})?))?";
    private static final Pattern TIME = Pattern.compile("(?<sign>[+-])?((?<days>\\d{1,9})D)?" + CLOCK);
    private static final Pattern DATE =
            Pattern.compile("(?<year>[+-]?\\d{4,9})(?<mark>[-./])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)");
    private static final Pattern BARE_DATE = Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)(?=$|[ T]\\d\\d?:)");

    /** q's month, such as {@code 2000.02m}, stands for its first day. */
    private static final Pattern Q_MONTH = Pattern.compile("^(\\d{4}\\.\\d\\d)m?$");

    private static final Pattern POINT =
            Pattern.compile(DATE.pattern() + "(( +|[TD])" + CLOCK + " *(?<zone>[+-][\\d:]+|[A-Za-z][\\w/+-]*)?)?");
    private static final Duration DAY = Duration.ofDays(1);

    private TimeText() {}

    /** Gives a DATE if the text has no time. A zone counts only for a type that has one, as in PostgreSQL. */
    static Constant parsePoint(String text, Kind wanted) {
        Matcher parts = match(POINT, withMarks(text));
        LocalDate date = LocalDate.of(
                parseInt(parts.group("year")), parseInt(parts.group("month")), parseInt(parts.group("day")));
        if (parts.group("hours") == null) {
            return Constant.ofValue(date);
        }
        Duration clock = clock(parts);
        if (clock.compareTo(DAY) > 0) {
            throw new DateTimeException("past midnight");
        }
        LocalDateTime time = date.atStartOfDay().plus(clock);
        String zone = parts.group("zone");
        if (zone != null) {
            LocalDateTime inUtc =
                    LocalDateTime.ofInstant(time.atZone(Zones.named(zone)).toInstant(), ZoneOffset.UTC);
            if (wanted == Kind.TIMESTAMP_TZ) {
                return new Constant(inUtc, DataType.timestampTz(Constant.scaleOf(clock)));
            }
        }
        return Constant.ofValue(time);
    }

    static boolean startsWithDate(String text) {
        return DATE.matcher(withMarks(text)).lookingAt();
    }

    static Constant parseTime(String text) {
        Duration time = startsWithDate(text) && parsePoint(text, Kind.TIME).value() instanceof LocalDateTime point
                ? Ticks.timeOfDay(point)
                : parseClock(text);
        return new Constant(time, DataType.time(Constant.scaleOf(time)));
    }

    /** Reads {@code 09:30}, {@code -26:00:00.5} or q's {@code 1D02:00:00}. */
    static Duration parseClock(String text) {
        Matcher parts = match(TIME, text);
        String days = parts.group("days");
        Duration length = clock(parts).plusDays(days == null ? 0 : parseInt(days));
        return "-".equals(parts.group("sign")) ? length.negated() : length;
    }

    /** Throws {@code ArithmeticException} at a digit below the nanosecond. */
    static Duration ofSeconds(BigDecimal seconds) {
        return Ticks.ofSeconds(seconds, RoundingMode.UNNECESSARY);
    }

    private static String withMarks(String text) {
        return BARE_DATE.matcher(Q_MONTH.matcher(text).replaceFirst("$1.01")).replaceFirst("$1-$2-$3");
    }

    private static Duration clock(Matcher parts) {
        String seconds = parts.group("seconds");
        return Duration.ofHours(Long.parseLong(parts.group("hours")))
                .plusMinutes(parseInt(parts.group("minutes")))
                .plus(seconds == null ? Duration.ZERO : ofSeconds(new BigDecimal(seconds)));
    }

    private static Matcher match(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw new DateTimeException("not in a known form");
        }
        return matcher;
    }
}
