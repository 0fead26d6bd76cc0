package org.legacyfmt.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.common.Warnings;
import org.legacyfmt.jdbc.result.LegacyResultSet;
import org.legacyfmt.jdbc.result.ResultOwner;
import org.legacyfmt.session.Rows;
import org.legacyfmt.sql.Argument;

/** A statement. It runs one query at a time, which any thread may cancel or close. */
public class LegacyStatement extends StatementSettings {
    private final LegacyConnection connection;
    private final Warnings warnings = new Warnings();
    private final Object executing = new Object();
    private final AtomicReference<@Nullable ResultSet> result = new AtomicReference<>();
    private volatile @Nullable Execution execution;
    private volatile boolean closed;

    LegacyStatement(LegacyConnection connection) {
        this.connection = connection;
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        checkOpen();
        return run(SqlErrors.required(sql, "SQL"), List.of());
    }

    final ResultSet run(String sql, List<Argument> parameters) throws SQLException {
        synchronized (executing) {
            Execution started = new Execution(getQueryTimeout());
            execution = started;
            closeResult();
            warnings.clear();
            long maxRows = getLargeMaxRows();
            int maxFieldSize = getMaxFieldSize();
            ResultSet opened = SqlErrors.call(() -> {
                Rows rows = started.await(() -> connection.session().query(sql, parameters, maxRows, started));
                return new LegacyResultSet(new StatementRows(rows, started, maxFieldSize, warnings), new Owner());
            });
            result.set(opened);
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

    private void stop() {
        Execution running = execution;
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
        public void resultClosed(ResultSet closedResult) throws SQLException {
            if (closesOnCompletion() && closedResult.equals(result.get())) {
                close();
            }
        }
    }
}
