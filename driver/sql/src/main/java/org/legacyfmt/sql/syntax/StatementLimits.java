package org.legacyfmt.sql.syntax;

import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** The limits on a statement's size. */
public final class StatementLimits {
    public static final int MAX_LENGTH = 1_000_000;
    public static final int MAX_COLUMNS = 32_767;

    /** Tables and queries to read from. */
    public static final int MAX_SOURCES = 10_000;

    /** Ordering joins takes time that grows with the cube of their number. */
    public static final int MAX_JOINED_SOURCES = 256;

    private StatementLimits() {}

    static void checkLength(String sql) {
        if (sql.length() > MAX_LENGTH) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "The statement is longer than " + MAX_LENGTH + " characters");
        }
    }

    /** A select list is checked before parsing, which is slow, and again as its stars are expanded. */
    public static void checkRoomAfter(int columns) {
        if (columns >= MAX_COLUMNS) {
            throw new QueryException(SqlState.TOO_COMPLEX, "A query selects more than " + MAX_COLUMNS + " columns");
        }
    }
}
