package org.legacyfmt.jdbc;

import com.google.common.primitives.Ints;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.JdbcObject;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.common.Warnings;
import org.legacyfmt.jdbc.result.LegacyResultSet;
import org.legacyfmt.jdbc.result.ResultOwner;
import org.legacyfmt.session.Layout;
import org.legacyfmt.session.Rows;
import org.legacyfmt.session.SearchPath;
import org.legacyfmt.sql.Argument;

/** A statement. It runs one query at a time, which any thread may cancel or close. */
public class LegacyStatement implements Statement, JdbcObject {
    private final LegacyConnection connection;
    private final int holdability;
    private final Warnings warnings = new Warnings();
    private final Object executing = new Object();
    private final AtomicReference<@Nullable ResultSet> result = new AtomicReference<>();
    private volatile @Nullable StatementCancellation execution;
    private volatile boolean closed;

    private volatile long maxRows;
    private volatile int maxFieldSize;
    private volatile int timeoutSeconds;
    private volatile int fetchSize;
    private volatile int fetchDirection = ResultSet.FETCH_FORWARD;
    private volatile boolean poolable = this instanceof PreparedStatement;
    private volatile boolean closeOnCompletion;

    LegacyStatement(LegacyConnection connection, int holdability) {
        this.connection = connection;
        this.holdability = holdability;
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        checkOpen();
        return run(SqlErrors.required(sql, "SQL"), connection.session().searchPath(), List.of());
    }

    final ResultSet run(String sql, SearchPath searchPath, List<Argument> parameters) throws SQLException {
        synchronized (executing) {
            StatementCancellation started = new StatementCancellation(getQueryTimeout());
            execution = started;
            closeResult();
            warnings.clear();
            long maxRows = getLargeMaxRows();
            int maxFieldSize = getMaxFieldSize();
            ResultSet opened = SqlErrors.call(() -> {
                Rows rows =
                        started.await(() -> connection.session().query(sql, searchPath, parameters, maxRows, started));
                return new LegacyResultSet(new StatementRows(rows, started, maxFieldSize, warnings), new Owner());
            });
            result.set(opened);
            if (holdability == ResultSet.CLOSE_CURSORS_AT_COMMIT) {
                connection.closeAtCommit(opened);
            }
            // Another thread may have closed the statement before there was a result to close.
            if (isClosed()) {
                closeResult();
                checkOpen();
            }
            return opened;
        }
    }

    /** Stops the query that is running or being read. It has no effect on a finished one, or on the next. */
    @Override
    public final void cancel() throws SQLException {
        checkOpen();
        stop();
    }

    @Override
    public final @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return result.get();
    }

    @Override
    public final boolean getMoreResults(int current) throws SQLException {
        checkOpen();
        if (current == KEEP_CURRENT_RESULT) {
            throw SqlErrors.unsupported("several open results on one statement");
        }
        if (current != CLOSE_CURRENT_RESULT && current != CLOSE_ALL_RESULTS) {
            throw SqlErrors.invalidArgument(current + " does not say what to do with the current result");
        }
        ResultSet last = result.get();
        if (last != null) {
            last.close();
            result.set(null);
        }
        return false;
    }

    @Override
    public final Connection getConnection() throws SQLException {
        checkOpen();
        return connection;
    }

    @Override
    public final @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return warnings.chain();
    }

    @Override
    public final void clearWarnings() throws SQLException {
        checkOpen();
        warnings.clear();
    }

    @Override
    public final boolean isClosed() {
        return closed || connection.isClosed();
    }

    @Override
    public final void close() throws SQLException {
        closed = true;
        stop();
        closeResult();
    }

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

    final void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlErrors.of(SqlState.OBJECT_CLOSED, "The statement is closed");
        }
    }

    final SQLException refuseWrite() throws SQLException {
        checkOpen();
        return SqlErrors.readOnly();
    }

    @Override
    public final boolean execute(String sql) throws SQLException {
        executeQuery(sql);
        return true;
    }

    @Override
    public final boolean execute(String sql, int autoGeneratedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public final boolean execute(String sql, int[] columnIndexes) throws SQLException {
        return execute(sql);
    }

    @Override
    public final boolean execute(String sql, String[] columnNames) throws SQLException {
        return execute(sql);
    }

    @Override
    public final boolean getMoreResults() throws SQLException {
        return getMoreResults(CLOSE_CURRENT_RESULT);
    }

    @Override
    public final int getUpdateCount() throws SQLException {
        checkOpen();
        return -1;
    }

    @Override
    public final long getLargeUpdateCount() throws SQLException {
        return getUpdateCount();
    }

    @Override
    public final ResultSet getGeneratedKeys() throws SQLException {
        checkOpen();
        return new LegacyResultSet(Layout.EMPTY.rows(List.of()), ResultOwner.NONE);
    }

    @Override
    public final int executeUpdate(String sql) throws SQLException {
        throw refuseWrite();
    }

    @Override
    public final int executeUpdate(String sql, int autoGeneratedKeys) throws SQLException {
        throw refuseWrite();
    }

    @Override
    public final int executeUpdate(String sql, int[] columnIndexes) throws SQLException {
        throw refuseWrite();
    }

    @Override
    public final int executeUpdate(String sql, String[] columnNames) throws SQLException {
        throw refuseWrite();
    }

    @Override
    public final long executeLargeUpdate(String sql) throws SQLException {
        throw refuseWrite();
    }

    @Override
    public final long executeLargeUpdate(String sql, int autoGeneratedKeys) throws SQLException {
        throw refuseWrite();
    }

    @Override
    public final long executeLargeUpdate(String sql, int[] columnIndexes) throws SQLException {
        throw refuseWrite();
    }

    @Override
    public final long executeLargeUpdate(String sql, String[] columnNames) throws SQLException {
        throw refuseWrite();
    }

    @Override
    public final void addBatch(String sql) throws SQLException {
        throw refuseWrite();
    }

    @Override
    public final void clearBatch() throws SQLException {
        checkOpen();
    }

    /** Nothing can be added to a batch, so it is always empty. */
    @Override
    public final int[] executeBatch() throws SQLException {
        checkOpen();
        return new int[0];
    }

    @Override
    public final long[] executeLargeBatch() throws SQLException {
        checkOpen();
        return new long[0];
    }

    @Override
    public final int getResultSetType() throws SQLException {
        checkOpen();
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public final int getResultSetConcurrency() throws SQLException {
        checkOpen();
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public final int getResultSetHoldability() throws SQLException {
        checkOpen();
        return holdability;
    }

    /** JDBC makes this a no-op where there are no positioned updates. */
    @Override
    public final void setCursorName(String name) throws SQLException {
        checkOpen();
    }

    private void stop() {
        StatementCancellation running = execution;
        if (running != null) {
            running.cancel();
        }
    }

    private void closeResult() throws SQLException {
        ResultSet last = result.getAndSet(null);
        if (last != null) {
            last.close();
        }
    }

    private final class Owner implements ResultOwner {
        @Override
        public boolean isClosed() {
            return connection.isClosed();
        }

        @Override
        public Statement statement() {
            return LegacyStatement.this;
        }

        @Override
        public int holdability() {
            return holdability;
        }

        @Override
        public int fetchSize() {
            return fetchSize;
        }

        @Override
        public void resultClosed(ResultSet closedResult) throws SQLException {
            connection.resultClosed(closedResult);
            if (closeOnCompletion && closedResult.equals(result.get())) {
                close();
            }
        }
    }
}
