package org.legacyfmt.expression;

import java.time.LocalDate;

/** {@code 'infinity'} and {@code '-infinity'} are the last and the first day that a DATE holds, as in q's files. */
public final class Infinities {
    public static final LocalDate POSITIVE = LocalDate.ofEpochDay(Integer.MAX_VALUE);
    public static final LocalDate NEGATIVE = LocalDate.ofEpochDay(Integer.MIN_VALUE);

    private Infinities() {}

    /** 1 for infinity, -1 for minus infinity, and 0 for any other day. */
    public static int sign(LocalDate date) {
        return date.isBefore(POSITIVE) ? date.isAfter(NEGATIVE) ? 0 : -1 : 1;
    }
}
