package org.legacyfmt.expression;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The units of intervals, under the names that PostgreSQL, DuckDB and JDBC give them. */
public enum TimeUnit {
    MILLENNIUM(12_000, "millennia", "mil", "millenia"),
    CENTURY(1200, "centuries", "c", "cent"),
    DECADE(120, "dec"),
    YEAR(12, "y", "yr"),
    QUARTER(3, "qtr"),
    MONTH(1, "mon"),
    WEEK(Duration.ofDays(7), "w"),
    DAY(Duration.ofDays(1), "d"),
    HOUR(Duration.ofHours(1), "h", "hr"),
    MINUTE(Duration.ofMinutes(1), "m", "min"),
    SECOND(Duration.ofSeconds(1), "s", "sec"),
    MILLISECOND(Duration.ofMillis(1), "ms", "msec", "msecond"),
    MICROSECOND(Duration.ofNanos(1000), "us", "usec", "usecond"),
    NANOSECOND(Duration.ofNanos(1), "ns", "nsec", "frac_second");

    private final int months;
    private final Duration length;
    private final ImmutableList<String> aliases;

    TimeUnit(int months, String... aliases) {
        this(months, Duration.ZERO, List.of(aliases));
    }

    TimeUnit(Duration length, String... aliases) {
        this(0, length, List.of(aliases));
    }

    TimeUnit(int months, Duration length, List<String> aliases) {
        this.months = months;
        this.length = length;
        this.aliases = ImmutableList.copyOf(aliases);
    }

    /** Finds a unit by its name or an abbreviation, singular or plural, in any case. */
    public static Optional<TimeUnit> find(String name) {
        String lower = Ascii.toLowerCase(name).replaceFirst("^sql_tsi_", "");
        return named(lower)
                .or(() -> lower.endsWith("s") ? named(lower.substring(0, lower.length() - 1)) : Optional.empty());
    }

    private static Optional<TimeUnit> named(String name) {
        return Arrays.stream(values())
                .filter(unit -> Ascii.equalsIgnoreCase(unit.name(), name) || unit.aliases.contains(name))
                .findFirst();
    }

    /** The months in a calendar unit; 0 for the others. */
    public int months() {
        return months;
    }

    /** The length of a fixed unit; zero for a calendar unit. */
    public Duration length() {
        return length;
    }
}
