package org.legacyfmt.jdbc;

import java.io.PrintWriter;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.JdbcObject;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.session.ConnectionUrl;

/** A data source for pools and containers. Its one property is the URL, which can hold every option. */
public final class LegacyDataSource implements JdbcObject, DataSource, Serializable {
    private static final long serialVersionUID = 1;

    private volatile String url = "";
    private volatile int loginTimeout;
    private transient volatile @Nullable PrintWriter logWriter;

    public String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    @Override
    public Connection getConnection() throws SQLException {
        String target = SqlErrors.required(url, "URL");
        if (!ConnectionUrl.accepts(target)) {
            throw SqlErrors.of(
                    SqlState.CANNOT_CONNECT, "The URL '" + target + "' does not start with " + ConnectionUrl.PREFIX);
        }
        return LegacyConnection.open(target, new Properties());
    }

    /** Files have no accounts, so the user and password are ignored. */
    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return getConnection();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        SqlErrors.checkNotNegative(seconds, "timeout");
        loginTimeout = seconds;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("logging");
    }
}
