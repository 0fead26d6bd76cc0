package org.legacyfmt.jdbc;

import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.common.Warnings;
import org.legacyfmt.jdbc.metadata.LegacyDatabaseMetaData;
import org.legacyfmt.jdbc.result.LegacyArray;
import org.legacyfmt.jdbc.type.ArrayValues;
import org.legacyfmt.session.ConnectionUrl;
import org.legacyfmt.session.Options;
import org.legacyfmt.session.Session;

/** A connection. It holds no file open between statements, and any number of threads may use it at once. */
public final class LegacyConnection extends ReadOnlyConnection {
    private final String url;
    private final Session session;
    private final Warnings warnings;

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

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        checkResultKind(type, concurrency, holdability);
        return new LegacyStatement(this);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkResultKind(type, concurrency, holdability);
        return new LegacyPreparedStatement(this, SqlErrors.required(sql, "SQL"));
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
}
