package org.legacyfmt.jdbc;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Option;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.session.ConnectionUrl;
import org.legacyfmt.session.Options;
import org.legacyfmt.sql.Product;

/** The driver for {@code jdbc:legacyfmt:<path>[;name=value]...}. It registers itself with {@link DriverManager}. */
public final class LegacyDriver implements Driver {
    private static final LegacyDriver REGISTERED = new LegacyDriver();

    static {
        try {
            DriverManager.registerDriver(REGISTERED);
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot register the driver", e);
        }
    }

    /** Takes the driver out of {@link DriverManager}, which would otherwise keep its class loader alive. */
    public static void deregister() throws SQLException {
        DriverManager.deregisterDriver(REGISTERED);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        return acceptsURL(url) ? LegacyConnection.open(url, properties == null ? new Properties() : properties) : null;
    }

    @Override
    public boolean acceptsURL(String url) throws SQLException {
        return ConnectionUrl.accepts(SqlErrors.required(url, "URL"));
    }

    /** Lists every option. Tools ask while the URL is still being typed, so this never looks at the disk. */
    @Override
    public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
            throws SQLException {
        return SqlErrors.call(() -> {
            Options given =
                    Options.asFarAsValid(url == null ? "" : url, properties == null ? new Properties() : properties);
            return Options.ALL.stream().map(option -> describe(option, given)).toArray(DriverPropertyInfo[]::new);
        });
    }

    @Override
    public int getMajorVersion() {
        return Product.MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return Product.MINOR_VERSION;
    }

    /** Compliance would need INSERT, UPDATE and DELETE. */
    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("logging");
    }

    private static DriverPropertyInfo describe(Option option, Options given) {
        String value = given.get(option);
        DriverPropertyInfo info = new DriverPropertyInfo(option.name(), value.isEmpty() ? null : value);
        info.description = option.description();
        info.choices = option.choices().isEmpty() ? null : option.choices().toArray(String[]::new);
        return info;
    }
}
