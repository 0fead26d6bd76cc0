package org.legacyfmt.jdbc;

import com.google.common.primitives.Ints;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.legacyfmt.jdbc.common.SqlErrors;

/** A statement's limits and hints, which apply from its next execution. */
abstract class StatementSettings extends ReadOnlyStatement {
    private volatile long maxRows;
    private volatile int maxFieldSize;
    private volatile int timeoutSeconds;
    private volatile int fetchSize;
    private volatile int fetchDirection = ResultSet.FETCH_FORWARD;
    private volatile boolean poolable = this instanceof PreparedStatement;
    private volatile boolean closeOnCompletion;

    @Override
    public final int getMaxRows() throws SQLException {
        return Ints.saturatedCast(getLargeMaxRows());
    }

    @Override
    public final void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public final long getLargeMaxRows() throws SQLException {
        checkOpen();
        return maxRows;
    }

    @Override
    public final void setLargeMaxRows(long rows) throws SQLException {
        checkOpen();
        SqlErrors.checkNotNegative(rows, "row limit");
        maxRows = rows;
    }

    @Override
    public final int getMaxFieldSize() throws SQLException {
        checkOpen();
        return maxFieldSize;
    }

    @Override
    public final void setMaxFieldSize(int bytes) throws SQLException {
        checkOpen();
        SqlErrors.checkNotNegative(bytes, "field size");
        maxFieldSize = bytes;
    }

    @Override
    public final int getQueryTimeout() throws SQLException {
        checkOpen();
        return timeoutSeconds;
    }

    @Override
    public final void setQueryTimeout(int seconds) throws SQLException {
        checkOpen();
        SqlErrors.checkNotNegative(seconds, "timeout");
        timeoutSeconds = seconds;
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

    @Override
    public final int getFetchDirection() throws SQLException {
        checkOpen();
        return fetchDirection;
    }

    @Override
    public final void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        if (direction < ResultSet.FETCH_FORWARD || direction > ResultSet.FETCH_UNKNOWN) {
            throw SqlErrors.invalidArgument(direction + " is not a fetch direction");
        }
        fetchDirection = direction;
    }

    /** Escapes are part of the SQL grammar, so they are always understood. */
    @Override
    public final void setEscapeProcessing(boolean enable) throws SQLException {
        checkOpen();
    }

    @Override
    public final boolean isPoolable() throws SQLException {
        checkOpen();
        return poolable;
    }

    @Override
    public final void setPoolable(boolean wanted) throws SQLException {
        checkOpen();
        poolable = wanted;
    }

    @Override
    public final void closeOnCompletion() throws SQLException {
        checkOpen();
        closeOnCompletion = true;
    }

    @Override
    public final boolean isCloseOnCompletion() throws SQLException {
        checkOpen();
        return closeOnCompletion;
    }

    final boolean closesOnCompletion() {
        return closeOnCompletion;
    }
}
