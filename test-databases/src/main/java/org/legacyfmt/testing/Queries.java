package org.legacyfmt.testing;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;

/** Connects and queries through JDBC. A row comes as its values' text, joined by {@code |}, with NULL as {@code null}. */
public final class Queries {
    private Queries() {}

    /** Each option is {@code name=value}. */
    public static String url(Path database, String... options) {
        StringJoiner url = new StringJoiner(";").add("jdbc:legacyfmt:" + database);
        List.of(options).forEach(url::add);
        return url.toString();
    }

    public static Connection connect(Path database, String... options) throws SQLException {
        return DriverManager.getConnection(url(database, options));
    }

    /** Connects to a database by its path below {@code test-databases/}. */
    public static Connection connect(String name, String... options) throws SQLException {
        return connect(TestDatabases.path(name), options);
    }

    /** Connects with every optimisation of the planner and the engine off, to compare answers against. */
    public static Connection connectUnoptimised(Path database, String... options) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("legacyfmt.optimised", "false");
        return DriverManager.getConnection(url(database, options), properties);
    }

    public static List<String> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql));
        }
    }

    /** Reads the named columns, or else all, and closes the result. */
    public static List<String> rows(ResultSet result, String... labels) throws SQLException {
        try (result) {
            int width = labels.length == 0 ? result.getMetaData().getColumnCount() : labels.length;
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 0; i < width; i++) {
                    row.add(String.valueOf(labels.length == 0 ? result.getString(i + 1) : result.getString(labels[i])));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }
}
