package org.legacyfmt.core;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pieces of messages and remarks. */
public final class MessageText {
    private static final int MAX_LISTED = 5;

    private MessageText() {}

    /** The first few items: {@code a, b, c, d, e and 12 more}. */
    public static String list(List<String> items) {
        int more = items.size() - MAX_LISTED;
        return more > 0
                ? String.join(", ", items.subList(0, MAX_LISTED)) + " and " + more + " more"
                : String.join(", ", items);
    }

    /** Joins those that are not empty with semicolons. */
    public static String clauses(String... clauses) {
        return Stream.of(clauses).filter(clause -> !clause.isEmpty()).collect(Collectors.joining("; "));
    }
}
