package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.FilePaths;

/**
 * What the name of a log says: {@code sym2024.06.01}, {@code tp_2024-06-01.log}, or TorQ's {@code trade20240601093000}.
 *
 * @param text the name without {@code .gz}
 * @param prefix what precedes the date, or all of the name without {@code .log}
 * @param time the digits of a time of day that follow the date, if any do
 */
public record LogName(String text, String prefix, @Nullable LocalDate date, String time) {
    /** By date, time and name. Comparing lengths first puts {@code part2} before {@code part10}. */
    public static final Comparator<LogName> ORDER = Comparator.<LogName, LocalDate>comparing(
                    name -> name.date == null ? LocalDate.MAX : name.date)
            .thenComparing(LogName::time)
            .thenComparing(LogName::prefix)
            .thenComparingInt(name -> name.text.length())
            .thenComparing(LogName::text);

    private static final Pattern DATE = Pattern.compile("(?<year>(?:19|20)\\d\\d)(?<mark>[._-]?)"
            + "(?<month>0[1-9]|1[0-2])\\k<mark>(?<day>[0-3]\\d)(?<time>(?:\\d\\d){0,3})(?!\\d)");

    public static LogName of(Path path) {
        String text = FilePaths.name(path).replaceFirst("(?<=.)\\.gz$", "");
        Matcher found = DATE.matcher(text);
        while (found.find()) {
            YearMonth month = YearMonth.of(number(found, "year"), number(found, "month"));
            if (month.isValidDay(number(found, "day"))) {
                return new LogName(
                        text, text.substring(0, found.start()), month.atDay(number(found, "day")), found.group("time"));
            }
        }
        return new LogName(text, withoutExtension(text), null, "");
    }

    /** The name without {@code .log}. Any other dot may be part of the date. */
    public String stem() {
        return withoutExtension(text);
    }

    private static String withoutExtension(String name) {
        return name.replaceFirst("(?<=.)\\.log$", "");
    }

    private static int number(Matcher found, String group) {
        return Integer.parseInt(found.group(group));
    }
}
