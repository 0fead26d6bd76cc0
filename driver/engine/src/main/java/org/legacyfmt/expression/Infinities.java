package org.legacyfmt.expression;

import java.time.LocalDate;

/** {@code 'infinity'} and {@code '-infinity'} are the last and the first day that a DATE holds, as in q's files. */
public final class Infinities {
    public static final LocalDate POSITIVE = LocalDate.ofEpochDay(Integer.MAX_VALUE);
    public static final LocalDate NEGATIVE = LocalDate.ofEpochDay(Integer.MIN_VALUE);

    /** The last year that PostgreSQL holds. The years beyond it are infinite too, so that infinity less a day still is. */
    private static final int LAST_FINITE_YEAR = 5_874_897;

    private Infinities() {}

    /** 1 for infinity, -1 for minus infinity, and 0 for any other day. */
    public static int sign(LocalDate date) {
        return Math.abs(date.getYear()) > LAST_FINITE_YEAR ? Integer.signum(date.getYear()) : 0;
    }
}
