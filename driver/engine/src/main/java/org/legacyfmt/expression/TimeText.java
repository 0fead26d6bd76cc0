package org.legacyfmt.expression;

import static java.lang.Integer.parseInt;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;

/**
 * Reads dates and times in every spelling that cannot be misread: ISO's, q's, and those that name the month. Each
 * method throws {@code DateTimeException} at any other.
 */
final class TimeText {
    private static final String CLOCK =
            "(?<hours>\\d{1,18}):(?<minutes>[0-5]?\\d)(:(?<seconds>(60|[0-5]?\\d)(\\.\\d{0,30})?))?";
    private static final Pattern LENGTH = Pattern.compile("(?<sign>[+-])?((?<days>\\d{1,9})D)?" + CLOCK);
    private static final String ZONE = "(?<zone>[+-] ?\\d[\\d:]*|(?!(?:AD|BC|[AP]M)\\b)[A-Z][\\w/+:-]*)";

    /** A time of day and its zone, wherever they stand among the parts of a date. */
    private static final Pattern TIME = pattern("(?:^|(?<=\\d)[TD]|,? ++(?:at ++|T ?)?|^T)(?:" + CLOCK
            + "|(?<packed>(?<=\\dT)\\d{4}(?!\\d)|\\d{6}(?:\\.\\d{1,9})?(?!\\d))|(?<hour>\\d\\d?)(?= *+[AP]\\.?M))"
            + "(?: *+(?<half>[AP])\\.?M\\b\\.?)?(?: *+" + ZONE + ")?");

    private static final Pattern ERA = pattern(" ++(?:AD|(?<before>BC))\\b");
    private static final Pattern TRAILING_ZONE = pattern("(?<=\\d)(?: ++|(?=Z$))" + ZONE + "$");
    private static final Pattern WEEKDAY =
            pattern("^(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\\b\\.?,? *+");
    private static final String NAMED = "(?<month>[A-Z]{3,9})\\.?";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
    private static final String YEAR = "(?<year>\\d{4,9})";
    private static final ImmutableList<Pattern> DATES = ImmutableList.of(
            pattern("(?<year>[+-]?\\d{4,9})(?<mark>[-./ ])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)"),
            pattern("(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)"),
            pattern("(?<year>\\d{4})[-.](?<month>\\d\\d)m?(?<day>)"),
            pattern(NAMED + "[-/ ]*+" + DAY + "[-/, ]++" + YEAR),
            pattern(DAY + "[-./ ]*+" + NAMED + "[-/, ]*+" + YEAR),
            pattern(YEAR + "[-./ ]*+" + NAMED + "[-/ ]*+" + DAY),
            pattern(YEAR + "[-/ ]++" + DAY + "[-/ ]*+" + NAMED),
            pattern("(?<month>\\d\\d?)(?<mark>[-./])(?<day>1[3-9]|[23]\\d|\\k<month>)\\k<mark>" + YEAR));
    private static final Pattern DAY_OF_YEAR = pattern("(?<year>\\d{4})[-.](?<day>\\d{3})");
    private static final Pattern JULIAN = pattern("J(\\d{1,9})");
    private static final Pattern AMBIGUOUS = pattern("\\d\\d?[-./]\\d\\d?[-./]\\d\\d");
    private static final Duration WHOLE_DAY = Duration.ofDays(1);
    private static final int LONGEST = 200;

    private TimeText() {}

    /** Gives a DATE if the text has no time. A zone counts only for a type that has one, as in PostgreSQL. */
    static Constant parsePoint(String text, Kind wanted) {
        if (text.length() > LONGEST) {
            throw unknownForm();
        }
        if (Ascii.equalsIgnoreCase(text, "now")) {
            return Constant.ofValue(LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS));
        }
        Matcher time = TIME.matcher(text);
        boolean hasTime = time.find();
        String rest = hasTime ? text.substring(0, time.start()) + text.substring(time.end()) : text;
        String zone = hasTime ? time.group("zone") : null;
        Matcher trailing = TRAILING_ZONE.matcher(rest);
        if (zone == null && trailing.find() && month(trailing.group("zone")).isEmpty()) {
            zone = trailing.group("zone");
            rest = rest.substring(0, trailing.start());
        }
        LocalDate date = parseDate(rest.strip());
        Duration clock = hasTime ? timeOfDay(time) : Duration.ZERO;
        if (clock.compareTo(WHOLE_DAY) > 0) {
            throw new DateTimeException("past midnight");
        }
        LocalDateTime local = date.atStartOfDay().plus(clock);
        if (zone != null) {
            LocalDateTime inUtc = Zones.toUtc(local, Zones.inLiteral(zone.replace(" ", "")));
            if (wanted == Kind.TIMESTAMP_TZ) {
                return new Constant(inUtc, DataType.timestampTz(Constant.scaleOf(clock)));
            }
        }
        return Constant.ofValue(hasTime ? local : date);
    }

    static boolean isPoint(String text) {
        try {
            parsePoint(text, Kind.TIMESTAMP);
            return true;
        } catch (DateTimeException | ArithmeticException e) {
            return DATES.get(0).matcher(text).lookingAt();
        }
    }

    static Constant parseTime(String text) {
        Matcher clock = TIME.matcher(text);
        Duration time;
        if (LENGTH.matcher(text).matches()) {
            time = parseClock(text);
        } else if (clock.matches()) {
            Optional.ofNullable(clock.group("zone")).ifPresent(Zones::inLiteral);
            time = timeOfDay(clock);
        } else if (parsePoint(text, Kind.TIME).value() instanceof LocalDateTime point) {
            time = Ticks.timeOfDay(point);
        } else {
            throw unknownForm();
        }
        return new Constant(time, DataType.time(Constant.scaleOf(time)));
    }

    /** Reads {@code 09:30}, {@code -26:00:00.5} or q's {@code 1D02:00:00}. */
    static Duration parseClock(String text) {
        Matcher parts = LENGTH.matcher(text);
        if (!parts.matches()) {
            throw unknownForm();
        }
        String days = parts.group("days");
        Duration length = clock(parts).plusDays(days == null ? 0 : parseInt(days));
        return "-".equals(parts.group("sign")) ? length.negated() : length;
    }

    /** What to add to the error for text that was refused. */
    static String advice(String text) {
        return AMBIGUOUS.matcher(text).lookingAt()
                ? "; put the year first, or give the order, as in to_date(text, 'DD/MM/YYYY')"
                : "";
    }

    private static LocalDate parseDate(String text) {
        return switch (Ascii.toLowerCase(text)) {
            case "epoch" -> LocalDate.EPOCH;
            case "infinity", "+infinity" -> Infinities.POSITIVE;
            case "-infinity" -> Infinities.NEGATIVE;
            case "today" -> LocalDate.now(ZoneOffset.UTC);
            case "tomorrow" -> LocalDate.now(ZoneOffset.UTC).plusDays(1);
            case "yesterday" -> LocalDate.now(ZoneOffset.UTC).minusDays(1);
            default -> {
                Matcher era = ERA.matcher(text);
                boolean isBc = era.find() && era.group("before") != null;
                yield calendarDate(WEEKDAY.matcher(era.replaceFirst("")).replaceFirst(""), isBc);
            }
        };
    }

    private static LocalDate calendarDate(String text, boolean isBc) {
        for (Pattern form : DATES) {
            Matcher parts = form.matcher(text);
            if (parts.matches()) {
                int year = parseInt(parts.group("year"));
                String month = parts.group("month");
                String day = parts.group("day");
                return LocalDate.of(
                        isBc ? 1 - year : year,
                        Character.isDigit(month.charAt(0))
                                ? Month.of(parseInt(month))
                                : month(month).orElseThrow(TimeText::unknownForm),
                        day.isEmpty() ? 1 : parseInt(day));
            }
        }
        Matcher ordinal = DAY_OF_YEAR.matcher(text);
        if (ordinal.matches() && !isBc) {
            return LocalDate.ofYearDay(parseInt(ordinal.group("year")), parseInt(ordinal.group("day")));
        }
        Matcher julian = JULIAN.matcher(text);
        if (julian.matches() && !isBc) {
            return LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, parseInt(julian.group(1)));
        }
        throw unknownForm();
    }

    private static Optional<Month> month(String name) {
        String upper = Ascii.toUpperCase(name);
        return Arrays.stream(Month.values())
                .filter(month -> upper.length() >= 3 && month.name().startsWith(upper))
                .findFirst();
    }

    private static Duration timeOfDay(Matcher parts) {
        String packed = parts.group("packed");
        Duration time;
        if (packed != null) {
            time = parseClock(packed.substring(0, 2) + ":" + packed.substring(2, 4)
                    + (packed.length() > 4 ? ":" + packed.substring(4) : ""));
        } else {
            time = parts.group("hour") != null ? Duration.ofHours(parseInt(parts.group("hour"))) : clock(parts);
        }
        String half = parts.group("half");
        if (half == null) {
            return time;
        }
        if (time.toHours() > 12) {
            throw new DateTimeException("no such hour on a clock of twelve");
        }
        return time.plusHours((Ascii.equalsIgnoreCase(half, "P") ? 12 : 0) - (time.toHours() == 12 ? 12 : 0));
    }

    /** Throws {@code ArithmeticException} at a digit below the nanosecond. */
    private static Duration clock(Matcher parts) {
        String seconds = parts.group("seconds");
        return Duration.ofHours(Long.parseLong(parts.group("hours")))
                .plusMinutes(parseInt(parts.group("minutes")))
                .plus(
                        seconds == null
                                ? Duration.ZERO
                                : Ticks.ofSeconds(new BigDecimal(seconds), RoundingMode.UNNECESSARY));
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    private static DateTimeException unknownForm() {
        return new DateTimeException("not in a known form");
    }
}
