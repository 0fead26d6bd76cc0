package org.legacyfmt.expression;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Ticks;

/** Reads intervals: {@code 1 year 2 days 03:00}, {@code 5 minutes ago}, {@code 1-6}, {@code 09:30} or ISO 8601. */
final class IntervalText {
    private static final Pattern PART = Pattern.compile("\\s*(?:(?<clock>[+-]?(\\d+D)?\\d+:[\\d:.]+)"
            + "|(?<years>[+-]?\\d{1,9})-(?<months>1[01]|0?\\d)"
            + "|(?<count>[+-]?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30}))(\\s*+(?<unit>[A-Za-z]++))?)"
            // Only a unit may have a comma or the next part right after it, or 1,500 and dates would pass for parts.
            + "(?:(?<=[A-Za-z]),?|(?=\\s|$))");
    private static final Pattern CLOCK_START = Pattern.compile("\\s*[+-]?\\d+:");
    private static final String AGO = " ago";

    private IntervalText() {}

    /** Gives an INTERVAL if there are months in it, and otherwise an exact length of time. */
    static Constant parse(String text) {
        boolean ago = Ascii.toLowerCase(text).endsWith(AGO);
        String parts = ago ? text.substring(0, text.length() - AGO.length()) : text;
        Interval read = parts.startsWith("P") ? parseIso(parts) : parseParts(parts);
        Interval signed = ago ? read.negated() : read;
        return Constant.ofValue(signed.months() == 0 ? signed.length() : signed);
    }

    private static Interval parseIso(String text) {
        int split = text.contains("T") ? text.indexOf('T') : text.length();
        Period period = split == 1 && text.length() > 1 ? Period.ZERO : Period.parse(text.substring(0, split));
        Duration time = split == text.length() ? Duration.ZERO : Duration.parse("P" + text.substring(split));
        int months = Math.toIntExact(period.getYears() * 12L + period.getMonths());
        return new Interval(months, period.getDays(), time);
    }

    private static Interval parseParts(String text) {
        BigDecimal months = BigDecimal.ZERO;
        Duration days = Duration.ZERO;
        Duration time = Duration.ZERO;
        Matcher part = PART.matcher(text);
        int position = 0;
        do {
            if (!part.region(position, text.length()).lookingAt()) {
                throw new DateTimeException("not in a known form");
            }
            position = part.end();
            if (part.group("clock") != null) {
                time = time.plus(TimeText.parseClock(part.group("clock")));
            } else if (part.group("years") != null) {
                long total = Math.abs(Long.parseLong(part.group("years"))) * 12 + Long.parseLong(part.group("months"));
                months = months.add(BigDecimal.valueOf(part.group("years").startsWith("-") ? -total : total));
            } else {
                BigDecimal count = new BigDecimal(part.group("count"));
                TimeUnit unit = unit(part, text);
                months = months.add(count.multiply(BigDecimal.valueOf(unit.months())));
                Duration length = TimeText.ofSeconds(count.multiply(Ticks.seconds(unit.length())));
                if (unit.length().toDays() > 0) {
                    days = days.plus(length);
                } else {
                    time = time.plus(length);
                }
            }
        } while (position < text.length());
        return new Interval(
                months.intValueExact(), Math.toIntExact(days.toDays()), time.plus(days.minusDays(days.toDays())));
    }

    /** A number without a unit counts seconds if it stands alone, and days before a clock. */
    private static TimeUnit unit(Matcher part, String text) {
        String name = Strings.nullToEmpty(part.group("unit"));
        if (name.isEmpty() && part.group().equals(text)) {
            return TimeUnit.SECOND;
        }
        if (name.isEmpty()
                && CLOCK_START.matcher(text).region(part.end(), text.length()).lookingAt()) {
            return TimeUnit.DAY;
        }
        return TimeUnit.find(name).orElseThrow(() -> new DateTimeException("unknown unit"));
    }
}
