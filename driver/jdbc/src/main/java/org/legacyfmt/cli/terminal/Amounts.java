package org.legacyfmt.cli.terminal;

import java.util.Locale;

/** Numbers as people read them. */
public final class Amounts {
    private static final String PREFIXES = "kMGTPE";
    private static final double STEP = 1000;

    private Amounts() {}

    /** {@code 1 row}, {@code 12,345 rows}. */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** {@code 45 s}, {@code 12 min}, {@code 3 h 5 min}. */
    public static String time(long seconds) {
        long minutes = (seconds + 30) / 60;
        if (minutes < 2) {
            return seconds + " s";
        }
        return minutes < 60 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }

    /** {@code 950 B}, {@code 1.2 MB}. */
    public static String size(long bytes) {
        if (bytes < STEP) {
            return bytes + " B";
        }
        double scaled = bytes / STEP;
        int prefix = 0;
        for (; Math.round(scaled * 10) >= STEP * 10; prefix++) {
            scaled /= STEP;
        }
        return String.format(Locale.ROOT, "%.1f %sB", scaled, PREFIXES.charAt(prefix));
    }
}
