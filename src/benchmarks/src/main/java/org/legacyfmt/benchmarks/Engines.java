package org.legacyfmt.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.legacyfmt.testing.hyper.HyperEngine;

/** Connections to the driver and its peers, each held to the same number of threads. */
final class Engines {
    static final int THREADS = 2;

    private Engines() {}

    static String url(Path database) {
        return "jdbc:legacyfmt:" + database + ";threads=" + THREADS;
    }

    static Connection legacyfmt(Path database) throws SQLException {
        return DriverManager.getConnection(url(database));
    }

    static HyperEngine hyperd() {
        return HyperEngine.start("--hard-concurrent-query-thread-limit=" + THREADS);
    }

    static Connection duckDb() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        execute(connection, "SET threads = " + THREADS);
        return connection;
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static void createTable(Connection connection, String table, List<String> columns) throws SQLException {
        execute(connection, "CREATE TABLE " + table + " (" + String.join(", ", columns) + ")");
    }

    static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
