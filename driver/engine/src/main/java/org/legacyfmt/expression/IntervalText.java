package org.legacyfmt.expression;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Ticks;

/** Reads intervals: {@code 1 year 2 days 03:00}, {@code 5 minutes ago}, {@code 1-6}, {@code 09:30} or ISO 8601. */
final class IntervalText {
    private static final String COUNT = "(?<count>[+-]? ?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30}))";
    private static final Pattern PART = Pattern.compile("\\s*(?:(?<clock>[+-]?(\\d+D)?\\d+:[\\d:.]+)"
            + "|(?<years>[+-]?\\d{1,9})-(?<months>1[01]|0?\\d)"
            + "|" + COUNT + "(\\s*+(?<unit>[A-Za-z]++))?)"
            // Only a unit may have a comma or the next part right after it, or 1,500 and dates would pass for parts.
            + "(?:(?<=[A-Za-z]),?|(?=\\s|$))");
    private static final Pattern ISO_PART = Pattern.compile("(?<time>T)?" + COUNT + "(?<unit>[YMWDHS])");
    private static final Pattern ISO_FIELDS = Pattern.compile("P(\\d+)-(\\d+)-(\\d+)(?:T([\\d:.]+))?");
    private static final Pattern CLOCK_START = Pattern.compile("\\s*[+-]?\\d+:");
    private static final Pattern MINUTES_AND_SECONDS = Pattern.compile("^(?<sign>[+-]?)(?=\\d+:\\d+\\.)");
    private static final String AGO = " ago";

    private long months;
    private long days;
    private Duration time = Duration.ZERO;

    private IntervalText() {}

    static Constant parse(String text) {
        boolean ago = Ascii.toLowerCase(text).endsWith(AGO);
        String parts = text.substring(text.startsWith("@") ? 1 : 0, text.length() - (ago ? AGO.length() : 0));
        IntervalText sum = new IntervalText();
        Matcher fields = ISO_FIELDS.matcher(parts);
        if (fields.matches()) {
            sum.addParts(fields.replaceFirst("$1 y $2 mon $3 d $4").strip());
        } else if (parts.startsWith("P")) {
            sum.addIsoParts(parts);
        } else {
            sum.addParts(parts);
        }
        Interval read = new Interval(Math.toIntExact(sum.months), Math.toIntExact(sum.days), sum.time);
        return Constant.ofInterval(ago ? read.negated() : read);
    }

    private void addIsoParts(String text) {
        Matcher part = ISO_PART.matcher(text);
        boolean isInTime = false;
        int position = 1;
        do {
            position = next(part, position, text);
            isInTime |= part.group("time") != null;
            String name = part.group("unit");
            add(part.group("count"), name.equals("M") && !isInTime ? TimeUnit.MONTH : named(name));
        } while (position < text.length());
    }

    private void addParts(String text) {
        Matcher part = PART.matcher(text);
        int position = 0;
        do {
            position = next(part, position, text);
            if (part.group("clock") != null) {
                addClock(part.group("clock"));
            } else if (part.group("years") != null) {
                long total = Math.abs(Long.parseLong(part.group("years"))) * 12 + Long.parseLong(part.group("months"));
                months += part.group("years").startsWith("-") ? -total : total;
            } else {
                add(part.group("count"), unit(part, text));
            }
        } while (position < text.length());
    }

    private void addClock(String text) {
        Duration length = TimeText.parseClock(MINUTES_AND_SECONDS.matcher(text).replaceFirst("${sign}0:"));
        long wholeDays = text.contains("D") ? length.toDays() : 0;
        days += wholeDays;
        time = time.plus(length.minusDays(wholeDays));
    }

    /**
     * A fraction goes into the next smaller part, as in PostgreSQL: that of a year rounds to months, and a month has 30
     * days.
     */
    private void add(String number, TimeUnit unit) {
        BigDecimal count = new BigDecimal(number.replace(" ", ""));
        if (unit.months() > 1) {
            months += count.multiply(BigDecimal.valueOf(unit.months()))
                    .setScale(0, RoundingMode.HALF_EVEN)
                    .intValueExact();
            return;
        }
        Duration each = unit.length();
        if (unit == TimeUnit.MONTH) {
            months += count.toBigInteger().intValueExact();
            count = count.remainder(BigDecimal.ONE);
            each = Duration.ofDays(Interval.DAYS_PER_MONTH);
        }
        // A digit below the nanosecond is refused in seconds, but is only the tail of a fraction such as a third in
        // longer units.
        Duration length = Ticks.ofSeconds(
                count.multiply(Ticks.seconds(each)),
                each.toMinutes() > 0 ? RoundingMode.HALF_UP : RoundingMode.UNNECESSARY);
        long wholeDays = each.toDays() > 0 ? length.dividedBy(Duration.ofDays(1)) : 0;
        days += wholeDays;
        time = time.plus(length.minusDays(wholeDays));
    }

    private static int next(Matcher part, int position, String text) {
        if (!part.region(position, text.length()).lookingAt()) {
            throw new DateTimeException("not in a known form");
        }
        return part.end();
    }

    /** A number without a unit counts days before a clock, and seconds if it stands alone. */
    private static TimeUnit unit(Matcher part, String text) {
        String name = Strings.nullToEmpty(part.group("unit"));
        if (name.isEmpty() && part.group().equals(text)) {
            return TimeUnit.SECOND;
        }
        if (name.isEmpty()
                && CLOCK_START.matcher(text).region(part.end(), text.length()).lookingAt()) {
            return TimeUnit.DAY;
        }
        return named(name);
    }

    private static TimeUnit named(String name) {
        return TimeUnit.find(name).orElseThrow(() -> new DateTimeException("unknown unit"));
    }
}
