package org.legacyfmt.jdbc.result;

import java.sql.SQLException;
import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;

/** Refuses every move but to the next row, and keeps the hints that go with fetching. */
abstract class ForwardOnlyResultSet extends ReadOnlyResultSet {
    private int fetchSize;

    @Override
    public final int getType() throws SQLException {
        checkOpen();
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public final int getHoldability() throws SQLException {
        checkOpen();
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public final int getFetchDirection() throws SQLException {
        checkOpen();
        return FETCH_FORWARD;
    }

    @Override
    public final void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        if (direction != FETCH_FORWARD) {
            throw refuseScroll();
        }
    }

    @Override
    public final int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    /** Rows always stream in batches, so the hint changes nothing. */
    @Override
    public final void setFetchSize(int rows) throws SQLException {
        checkOpen();
        SqlErrors.checkNotNegative(rows, "fetch size");
        fetchSize = rows;
    }

    /** Warnings are raised on the statement. */
    @Override
    public final @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public final void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public final String getCursorName() throws SQLException {
        throw SqlErrors.unsupported("named cursors");
    }

    @Override
    public final void beforeFirst() throws SQLException {
        throw refuseScroll();
    }

    @Override
    public final void afterLast() throws SQLException {
        throw refuseScroll();
    }

    @Override
    public final boolean first() throws SQLException {
        throw refuseScroll();
    }

    @Override
    public final boolean last() throws SQLException {
        throw refuseScroll();
    }

    @Override
    public final boolean absolute(int row) throws SQLException {
        throw refuseScroll();
    }

    @Override
    public final boolean relative(int rows) throws SQLException {
        throw refuseScroll();
    }

    @Override
    public final boolean previous() throws SQLException {
        throw refuseScroll();
    }

    @Override
    public final void refreshRow() throws SQLException {
        throw refuseScroll();
    }

    private SQLException refuseScroll() throws SQLException {
        checkOpen();
        return SqlErrors.of(SqlState.INVALID_CURSOR_STATE, "The result set is forward-only: it moves by next() alone");
    }
}
