package org.legacyfmt.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a mistyped name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** Returns {@code ; did you mean "name"?} for the nearest candidate, or nothing if none is near. */
    public static String suggestion(String typed, Collection<String> candidates) {
        int tolerance = Math.max(2, typed.length() / 2);
        return candidates.stream()
                // Any two short names are near, though they have nothing in common.
                .filter(candidate -> distance(typed, candidate)
                        <= Math.min(tolerance, Math.max(typed.length(), candidate.length()) - 1))
                .min(Comparator.comparingInt((String candidate) -> distance(typed, candidate))
                        .thenComparingInt(candidate -> Math.abs(candidate.length() - typed.length()))
                        .thenComparing(Comparator.naturalOrder()))
                .map(nearest -> "; did you mean \"" + nearest + "\"?")
                .orElse("");
    }

    private static int distance(String typed, String candidate) {
        String start = typed.toLowerCase(Locale.ROOT);
        String whole = candidate.toLowerCase(Locale.ROOT);
        // Tableau ends table names in 32 hex digits, so a name's beginning is as good as a near miss.
        return whole.startsWith(start + "_")
                ? 2
                : LevenshteinDistance.getDefaultInstance().apply(start, whole);
    }
}
