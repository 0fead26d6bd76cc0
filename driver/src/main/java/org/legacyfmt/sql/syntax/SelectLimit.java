package org.legacyfmt.sql.syntax;

import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** The most columns of one SELECT. It is checked before parsing, which is slow, and again as stars are expanded. */
public final class SelectLimit {
    private static final int MAX_COLUMNS = 32_767;

    private SelectLimit() {}

    public static void checkRoomAfter(int columns) {
        if (columns >= MAX_COLUMNS) {
            throw new QueryException(SqlState.TOO_COMPLEX, "A query selects more than " + MAX_COLUMNS + " columns");
        }
    }
}
