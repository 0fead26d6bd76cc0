package org.legacyfmt.jdbc;

import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.jdbc.common.JdbcObject;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.common.Warnings;
import org.legacyfmt.jdbc.metadata.LegacyDatabaseMetaData;
import org.legacyfmt.jdbc.result.LegacyArray;
import org.legacyfmt.jdbc.type.ArrayValues;
import org.legacyfmt.session.ConnectionUrl;
import org.legacyfmt.session.Options;
import org.legacyfmt.session.Session;

/**
 * A connection, which any number of threads may use at once. It holds no database file open between statements. Each
 * statement sees its own snapshot and nothing is written, so transactions have no effect on what is read.
 */
public final class LegacyConnection implements Connection, JdbcObject {
    private final String url;
    private final Session session;
    private final Warnings warnings;

    private final Set<ResultSet> closingAtCommit = ConcurrentHashMap.newKeySet();
    private final Properties clientInfo = new Properties();
    private volatile boolean autoCommit = true;
    private volatile int networkTimeout;
    private volatile int holdability = ResultSet.HOLD_CURSORS_OVER_COMMIT;

    private LegacyConnection(String url, Session session) {
        this.url = url;
        this.session = session;
        this.warnings = new Warnings(session::warnings);
    }

    static LegacyConnection open(String url, Properties properties) throws SQLException {
        try {
            return SqlErrors.call(() -> {
                Session.warmUp();
                ConnectionUrl parsed = ConnectionUrl.parse(url);
                return new LegacyConnection(url, new Session(parsed.path(), new Options(parsed.options(), properties)));
            });
        } catch (SQLException e) {
            throw SqlErrors.of(SqlState.CANNOT_CONNECT, String.valueOf(e.getMessage()), e.getCause());
        }
    }

    Session session() {
        return session;
    }

    void closeAtCommit(ResultSet result) {
        closingAtCommit.add(result);
    }

    void resultClosed(ResultSet result) {
        closingAtCommit.remove(result);
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        checkResultKind(type, concurrency, holdability);
        return new LegacyStatement(this, holdability);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkResultKind(type, concurrency, holdability);
        return new LegacyPreparedStatement(this, SqlErrors.required(sql, "SQL"), holdability);
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        checkOpen();
        return new LegacyDatabaseMetaData(this, url, session, warnings);
    }

    @Override
    public String getCatalog() throws SQLException {
        checkOpen();
        return session.currentCatalog().name();
    }

    /** Pools and tools pass null or nothing to mean "as it is". */
    @Override
    public void setCatalog(@Nullable String catalog) throws SQLException {
        checkOpen();
        if (catalog != null && !catalog.isEmpty()) {
            SqlErrors.run(() -> session.useCatalog(catalog));
        }
    }

    @Override
    public String getSchema() throws SQLException {
        checkOpen();
        return SqlErrors.call(session::currentSchema);
    }

    @Override
    public void setSchema(@Nullable String schema) throws SQLException {
        checkOpen();
        if (schema != null && !schema.isEmpty()) {
            SqlErrors.run(() -> session.useSchema(schema));
        }
    }

    @Override
    public Array createArrayOf(String typeName, @Nullable Object[] elements) throws SQLException {
        checkOpen();
        Constant array = SqlErrors.call(() ->
                ArrayValues.ofType(SqlErrors.required(typeName, "type name"), SqlErrors.required(elements, "array")));
        return new LegacyArray(array.type(), (List<?>) Objects.requireNonNull(array.value()));
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return SqlErrors.call(() -> Optional.ofNullable(warnings.chain())).orElse(null);
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        warnings.clear();
    }

    @Override
    public boolean isClosed() {
        return session.isClosed();
    }

    @Override
    public void close() throws SQLException {
        SqlErrors.run(session::close);
    }

    /** Closing stops running queries within moments, so there is nothing for the executor to do. */
    @Override
    public void abort(Executor executor) throws SQLException {
        SqlErrors.required(executor, "executor");
        close();
    }

    private void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlErrors.of(SqlState.CONNECTION_CLOSED, "The connection is closed");
        }
    }

    private static void checkHoldability(int holdability) throws SQLException {
        if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT && holdability != ResultSet.CLOSE_CURSORS_AT_COMMIT) {
            throw SqlErrors.invalidArgument(holdability + " is not a holdability");
        }
    }

    @Override
    public Statement createStatement() throws SQLException {
        return createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        return createStatement(type, concurrency, getHoldability());
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        return prepareStatement(sql, type, concurrency, getHoldability());
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int autoGeneratedKeys) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] columnIndexes) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String[] columnNames) throws SQLException {
        return prepareStatement(sql);
    }

    /** The SQL grammar includes JDBC's escapes. */
    @Override
    public String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return sql;
    }

    @Override
    public boolean isValid(int timeoutSeconds) throws SQLException {
        SqlErrors.checkNotNegative(timeoutSeconds, "timeout");
        return !isClosed();
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return true;
    }

    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        checkOpen();
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        checkOpen();
        return autoCommit;
    }

    @Override
    public void setAutoCommit(boolean enable) throws SQLException {
        checkOpen();
        if (enable) {
            commit();
        }
        autoCommit = enable;
    }

    /** Closes the results that asked for it. Under auto-commit there is no transaction to end. */
    @Override
    public void commit() throws SQLException {
        checkOpen();
        if (!autoCommit) {
            for (ResultSet result : closingAtCommit) {
                result.close();
            }
        }
    }

    @Override
    public void rollback() throws SQLException {
        commit();
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        throw SqlErrors.unsupported("savepoints");
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        throw SqlErrors.unsupported("savepoints");
    }

    @Override
    public Savepoint setSavepoint(String name) throws SQLException {
        throw SqlErrors.unsupported("savepoints");
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        throw SqlErrors.unsupported("savepoints");
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        checkOpen();
        return TRANSACTION_NONE;
    }

    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        checkOpen();
        if (level < TRANSACTION_NONE || level > TRANSACTION_SERIALIZABLE || Integer.bitCount(level) > 1) {
            throw SqlErrors.invalidArgument(level + " is not an isolation level");
        }
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return holdability;
    }

    @Override
    public void setHoldability(int holdability) throws SQLException {
        checkOpen();
        checkHoldability(holdability);
        this.holdability = holdability;
    }

    @Override
    public int getNetworkTimeout() throws SQLException {
        checkOpen();
        return networkTimeout;
    }

    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
        checkOpen();
        SqlErrors.checkNotNegative(milliseconds, "timeout");
        networkTimeout = milliseconds;
    }

    @Override
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        checkOpen();
        return new HashMap<>();
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> map) throws SQLException {
        checkOpen();
        if (!SqlErrors.required(map, "type map").isEmpty()) {
            throw SqlErrors.unsupported("user-defined types");
        }
    }

    @Override
    public @Nullable String getClientInfo(String name) throws SQLException {
        checkOpen();
        return clientInfo.getProperty(SqlErrors.required(name, "name"));
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        checkOpen();
        return (Properties) clientInfo.clone();
    }

    @Override
    public void setClientInfo(@Nullable String name, @Nullable String value) throws SQLClientInfoException {
        checkOpenForClientInfo();
        if (name != null) {
            clientInfo.compute(name, (key, old) -> value);
        }
    }

    @Override
    public void setClientInfo(@Nullable Properties properties) throws SQLClientInfoException {
        checkOpenForClientInfo();
        clientInfo.clear();
        if (properties != null) {
            clientInfo.putAll(properties);
        }
    }

    @Override
    public CallableStatement prepareCall(String sql) throws SQLException {
        throw SqlErrors.unsupported("stored procedures");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        throw SqlErrors.unsupported("stored procedures");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability) throws SQLException {
        throw SqlErrors.unsupported("stored procedures");
    }

    @Override
    public Blob createBlob() throws SQLException {
        throw SqlErrors.unsupported("createBlob; use setBytes");
    }

    @Override
    public Clob createClob() throws SQLException {
        throw SqlErrors.unsupported("createClob; use setString");
    }

    @Override
    public NClob createNClob() throws SQLException {
        throw SqlErrors.unsupported("createNClob; use setString");
    }

    @Override
    public SQLXML createSQLXML() throws SQLException {
        throw SqlErrors.unsupported("the type XML");
    }

    @Override
    public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
        throw SqlErrors.unsupported("user-defined types");
    }

    /** Every result is forward-only and read-only. Asking for more gets a warning, as JDBC prescribes. */
    private void checkResultKind(int type, int concurrency, int holdability) throws SQLException {
        checkOpen();
        checkHoldability(holdability);
        if (type < ResultSet.TYPE_FORWARD_ONLY || type > ResultSet.TYPE_SCROLL_SENSITIVE) {
            throw SqlErrors.invalidArgument(type + " is not a type of result set");
        }
        if (concurrency != ResultSet.CONCUR_READ_ONLY && concurrency != ResultSet.CONCUR_UPDATABLE) {
            throw SqlErrors.invalidArgument(concurrency + " is not a concurrency of result sets");
        }
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            warnings.add("Results are forward-only and read-only, though more was asked for");
        }
    }

    private void checkOpenForClientInfo() throws SQLClientInfoException {
        try {
            checkOpen();
        } catch (SQLException e) {
            throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
        }
    }
}
