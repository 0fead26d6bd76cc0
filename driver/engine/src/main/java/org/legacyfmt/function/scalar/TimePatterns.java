package org.legacyfmt.function.scalar;

import static java.time.temporal.ChronoField.AMPM_OF_DAY;
import static java.time.temporal.ChronoField.CLOCK_HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_WEEK;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** Turns PostgreSQL's {@code YYYY-MM-DD} and C's {@code %Y-%m-%d} into formatters. Names are English. */
final class TimePatterns {
    static final TemporalField SUNDAY_WEEK = WeekFields.of(DayOfWeek.SUNDAY, 7).weekOfYear();
    static final TemporalField MONDAY_WEEK = WeekFields.of(DayOfWeek.MONDAY, 7).weekOfYear();

    private static final Pattern TEMPLATE = Pattern.compile(
            "\"(?<quoted>[^\"]*+)\"|(?<bare>FM|TM)?(?:(?<field>HH24|HH12|HH|MI|SSSSS?|SS|MS|US|NS|FF[1-9]|[AP]M|[AP]\\.M\\."
                    + "|YYYY|YY(?!Y)|IYYY|MONTH|MON|MM|DAY|DY|DDD|DD|D|IW|ID(?!DD)|WW|W|Q|J|TZH:TZM|TZH|TZ|OF)(?!TH)"
                    + "|(?<unknown>(?:D{1,3}|MM|Q|WW?|HH\\d*+)TH|Y+|I|CC|RM|FX|AD|BC))|.",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern DIRECTIVE = Pattern.compile("%(?<bare>-)?(?<field>.?)|.", Pattern.DOTALL);
    private static final int LONGEST_PATTERN = 1000;
    private static final int LONGEST_NAME = 9;
    private static final int SHORT_NAME = 3;
    private static final int MAX_DIGITS = 10;

    private final DateTimeFormatterBuilder builder =
            new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient();
    private final boolean reading;

    private TimePatterns(String pattern, boolean reading) {
        if (pattern.length() > LONGEST_PATTERN) {
            throw new QueryException(SqlState.OVER_LIMIT, "A format has more than " + LONGEST_PATTERN + " characters");
        }
        this.reading = reading;
    }

    static DateTimeFormatter template(String pattern, boolean reading) {
        TimePatterns result = new TimePatterns(pattern, reading);
        for (Matcher token = TEMPLATE.matcher(pattern); token.find(); ) {
            if (token.group("field") != null) {
                result.addTemplateField(token.group("field"), token.group("bare") == null);
            } else if (token.group("unknown") != null) {
                throw new QueryException(
                        SqlState.NOT_SUPPORTED,
                        "The format " + Excerpt.of(pattern) + " has the unsupported field " + token.group("unknown")
                                + "; put plain text in double quotes");
            } else {
                result.builder.appendLiteral(token.group("quoted") != null ? token.group("quoted") : token.group());
            }
        }
        return result.build();
    }

    static DateTimeFormatter strftime(String pattern, boolean reading) {
        TimePatterns result = new TimePatterns(pattern, reading);
        result.addDirectives(pattern);
        return result.build();
    }

    private DateTimeFormatter build() {
        return builder.toFormatter(Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
    }

    private void addTemplateField(String written, boolean padded) {
        String field = Ascii.toUpperCase(written);
        UnaryOperator<String> spelling = written.equals(field)
                ? Ascii::toUpperCase
                : Ascii.isLowerCase(written.charAt(0)) ? Ascii::toLowerCase : name -> name;
        int width = padded && !reading ? LONGEST_NAME : 0;
        switch (field) {
            case "HH24" -> number(HOUR_OF_DAY, 2, padded);
            case "HH12", "HH" -> number(CLOCK_HOUR_OF_AMPM, 2, padded);
            case "MI" -> number(MINUTE_OF_HOUR, 2, padded);
            case "SS" -> number(SECOND_OF_MINUTE, 2, padded);
            case "SSSS", "SSSSS" -> number(ChronoField.SECOND_OF_DAY, 1, false);
            case "MS" -> fraction(3);
            case "US" -> fraction(6);
            case "NS" -> fraction(9);
            case "AM", "PM" ->
                builder.appendText(AMPM_OF_DAY, Map.of(0L, spelling.apply("AM"), 1L, spelling.apply("PM")));
            case "A.M.", "P.M." ->
                builder.appendText(AMPM_OF_DAY, Map.of(0L, spelling.apply("A.M."), 1L, spelling.apply("P.M.")));
            case "YYYY" -> number(YEAR, 4, padded);
            case "YY" -> builder.appendValueReduced(YEAR, 2, 2, 1970);
            case "IYYY" -> number(IsoFields.WEEK_BASED_YEAR, 4, padded);
            case "MONTH" -> names(MONTH_OF_YEAR, name -> Strings.padEnd(spelling.apply(name), width, ' '));
            case "MON" -> names(MONTH_OF_YEAR, name -> spelling.apply(name.substring(0, SHORT_NAME)));
            case "MM" -> number(MONTH_OF_YEAR, 2, padded);
            case "DAY" -> names(DAY_OF_WEEK, name -> Strings.padEnd(spelling.apply(name), width, ' '));
            case "DY" -> names(DAY_OF_WEEK, name -> spelling.apply(name.substring(0, SHORT_NAME)));
            case "DDD" -> number(DAY_OF_YEAR, 3, padded);
            case "DD" -> number(DAY_OF_MONTH, 2, padded);
            case "D" -> number(WeekFields.SUNDAY_START.dayOfWeek(), 1, true);
            case "ID" -> number(DAY_OF_WEEK, 1, true);
            case "IW" -> number(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2, padded);
            case "WW" -> number(ChronoField.ALIGNED_WEEK_OF_YEAR, 2, padded);
            case "W" -> number(ChronoField.ALIGNED_WEEK_OF_MONTH, 1, true);
            case "Q" -> number(IsoFields.QUARTER_OF_YEAR, 1, true);
            case "J" -> number(JulianFields.JULIAN_DAY, 1, false);
            case "TZ" -> builder.appendLiteral(spelling.apply("UTC"));
            case "TZH:TZM" -> builder.appendOffset("+HH:MM", "+00:00");
            case "TZH", "OF" -> offset();
            default -> fraction(field.charAt(2) - '0');
        }
    }

    private void addDirectives(String pattern) {
        for (Matcher token = DIRECTIVE.matcher(pattern); token.find(); ) {
            if (token.group("field") == null) {
                builder.appendLiteral(token.group());
            } else {
                addDirective(token.group("field"), token.group("bare") == null);
            }
        }
    }

    private void addDirective(String letter, boolean padded) {
        switch (letter) {
            case "Y" -> number(YEAR, 4, padded);
            case "y" -> builder.appendValueReduced(YEAR, 2, 2, 1969);
            case "m" -> number(MONTH_OF_YEAR, 2, padded);
            case "d" -> number(DAY_OF_MONTH, 2, padded);
            case "e" -> spacedNumber(DAY_OF_MONTH, padded);
            case "k" -> spacedNumber(HOUR_OF_DAY, padded);
            case "l" -> spacedNumber(CLOCK_HOUR_OF_AMPM, padded);
            case "j" -> number(DAY_OF_YEAR, 3, padded);
            case "H" -> number(HOUR_OF_DAY, 2, padded);
            case "I" -> number(CLOCK_HOUR_OF_AMPM, 2, padded);
            case "M" -> number(MINUTE_OF_HOUR, 2, padded);
            case "S" -> number(SECOND_OF_MINUTE, 2, padded);
            case "g" -> fraction(3);
            case "f" -> fraction(6);
            case "n" -> fraction(9);
            case "p" -> addTemplateField("AM", true);
            case "B" -> addTemplateField("Month", false);
            case "b", "h" -> addTemplateField("Mon", false);
            case "A" -> addTemplateField("Day", false);
            case "a" -> addTemplateField("Dy", false);
            case "u" -> number(DAY_OF_WEEK, 1, true);
            case "w" ->
                builder.appendText(DAY_OF_WEEK, Map.of(1L, "1", 2L, "2", 3L, "3", 4L, "4", 5L, "5", 6L, "6", 7L, "0"));
            case "G" -> number(IsoFields.WEEK_BASED_YEAR, 4, padded);
            case "V" -> number(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2, padded);
            case "U" -> number(SUNDAY_WEEK, 2, padded);
            case "W" -> number(MONDAY_WEEK, 2, padded);
            case "s" -> number(ChronoField.INSTANT_SECONDS, 1, false);
            case "z" -> offset();
            case "Z" -> builder.appendLiteral("UTC");
            case "F", "x" -> addDirectives("%Y-%m-%d");
            case "T", "X" -> addDirectives("%H:%M:%S");
            case "D" -> addDirectives("%m/%d/%y");
            case "R" -> addDirectives("%H:%M");
            case "r" -> addDirectives("%I:%M:%S %p");
            case "t" -> builder.appendLiteral('\t');
            case "c" -> addDirectives("%F %T");
            case "%" -> builder.appendLiteral('%');
            default ->
                throw new QueryException(
                        SqlState.INVALID_ARGUMENT, Excerpt.of("%" + letter) + " is not a format directive");
        }
    }

    /** Reading takes fewer digits too, except where numbers follow each other with nothing between. */
    private void number(TemporalField field, int width, boolean padded) {
        if (!padded) {
            builder.appendValue(field);
        } else if (reading) {
            builder.appendValue(field, width);
        } else {
            builder.appendValue(field, width, MAX_DIGITS, SignStyle.NORMAL);
        }
    }

    private void spacedNumber(TemporalField field, boolean padded) {
        if (padded) {
            builder.padNext(2);
        }
        builder.appendValue(field);
    }

    private void fraction(int digits) {
        builder.appendFraction(NANO_OF_SECOND, digits, digits, false);
    }

    private void offset() {
        builder.appendOffset(reading ? "+HH" : "+HH:mm", reading ? "Z" : "+00");
    }

    private void names(ChronoField field, UnaryOperator<String> spelling) {
        Map<Long, String> names = new HashMap<>();
        for (int number = 1; number <= field.range().getMaximum(); number++) {
            String name = field == DAY_OF_WEEK
                    ? DayOfWeek.of(number).name()
                    : Month.of(number).name();
            names.put((long) number, spelling.apply(name.charAt(0) + Ascii.toLowerCase(name.substring(1))));
        }
        builder.appendText(field, names);
    }
}
