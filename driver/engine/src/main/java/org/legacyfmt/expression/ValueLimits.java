package org.legacyfmt.expression;

import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** Bounds on the size of one computed value, which are checked before it is made. */
public final class ValueLimits {
    public static final int MAX_TEXT_LENGTH = 10_000_000;
    public static final int MAX_ELEMENTS = 1_000_000;

    private ValueLimits() {}

    public static int checkLength(long length) {
        return check(length, MAX_TEXT_LENGTH, "A computed text would have more than 10 million characters");
    }

    public static int checkElements(long count) {
        return check(count, MAX_ELEMENTS, "A computed array would have more than a million elements");
    }

    private static int check(long size, int limit, String message) {
        if (size > limit) {
            throw new QueryException(SqlState.OVER_LIMIT, message);
        }
        return (int) size;
    }
}
