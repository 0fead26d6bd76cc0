package org.legacyfmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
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
        return url(database, THREADS);
    }

    static String url(Path database, int threads) {
        return "jdbc:legacyfmt:" + database + ";threads=" + threads;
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

    /** Opens a file of DuckDB's own format to read, with the driver's rules for division, NULLs and zones. */
    static Connection duckDb(Path file) throws SQLException {
        Connection connection = duckDb();
        execute(connection, "ATTACH " + literal(file) + " AS db (READ_ONLY); USE db");
        execute(connection, "SET integer_division = true; SET default_null_order = 'postgres'; SET TimeZone = 'UTC'");
        return connection;
    }

    /** Runs a script that makes tables. It may use {@code $rows}, and {@code noise(i, stream)} for a repeatable number in [0, 1). */
    static void createDuckDb(Path file, String script, long rows) throws IOException, SQLException {
        String text = Resources.toString(Resources.getResource(Engines.class, script), UTF_8);
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file)) {
            execute(
                    connection,
                    "CREATE TEMP MACRO noise(i, stream) AS (hash(hash(i::bigint * 64 + stream)) >> 11) / 9007199254740992e0");
            execute(connection, text.replace("$rows", String.valueOf(rows)));
        }
    }

    /** Makes a table in Tableau's engine from a file with bars between its values. */
    static void load(Connection hyperd, String table, List<String> columns, Path text) throws SQLException {
        createTable(hyperd, table, columns);
        execute(hyperd, "COPY " + table + " FROM " + literal(text) + " WITH (FORMAT csv, DELIMITER '|')");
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
