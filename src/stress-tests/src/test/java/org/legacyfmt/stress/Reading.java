package org.legacyfmt.stress;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.legacyfmt.testing.Queries;

/**
 * All that a tool can get out of a database. A failure that is not a proper refusal is thrown.
 *
 * @param tables a digest of each readable table's rows, by the table's name
 * @param searches the same for each search that was answered, by its SQL
 */
record Reading(Map<String, Long> tables, Map<String, Long> searches, boolean refusedAny, boolean warned) {
    private static final String REFUSED = "XX001|0A000|22000|54000|58030";

    static Reading of(Path database, List<String> searches) throws SQLException {
        Connection opened;
        try {
            opened = Queries.connect(database);
        } catch (SQLException e) {
            checkProper(e, "08001");
            return new Reading(Map.of(), Map.of(), true, false);
        }
        try (Connection connection = opened) {
            boolean refused = false;
            List<String> names = List.of();
            try {
                names = tableNames(connection);
            } catch (SQLException e) {
                // A package's extract is first read now.
                checkProper(e, REFUSED);
                refused = true;
            }
            boolean warned = connection.getWarnings() != null;
            Map<String, Long> tables = new HashMap<>();
            for (String table : names) {
                try (Statement statement = connection.createStatement()) {
                    tables.put(table, digest(statement.executeQuery("SELECT * FROM " + table)));
                } catch (SQLException e) {
                    checkProper(e, REFUSED);
                    refused = true;
                }
            }
            return new Reading(tables, search(connection, searches), refused, warned);
        }
    }

    /** A search for one stored value of each column. Searches read the indexes and bounds that a scan passes by. */
    static List<String> searchesOf(Path sound) throws SQLException {
        List<String> searches = new ArrayList<>();
        try (Connection connection = Queries.connect(sound);
                Statement statement = connection.createStatement()) {
            for (String table : tableNames(connection)) {
                ResultSet row = statement.executeQuery("SELECT * FROM " + table + " LIMIT 1 OFFSET 1");
                ResultSetMetaData columns = row.getMetaData();
                int width = row.next() ? columns.getColumnCount() : 0;
                for (int column = 1; column <= width; column++) {
                    String value = row.getString(column);
                    if (value != null) {
                        searches.add("SELECT * FROM %s WHERE %s = '%s'"
                                .formatted(table, quoted(columns.getColumnLabel(column)), value.replace("'", "''")));
                    }
                }
            }
            searches.retainAll(search(connection, searches).keySet());
        }
        return searches;
    }

    /** Damage may rename or retype a column, and then the search itself is at fault. */
    private static Map<String, Long> search(Connection connection, List<String> searches) throws SQLException {
        Map<String, Long> digests = new HashMap<>();
        for (String sql : searches) {
            try (Statement statement = connection.createStatement()) {
                digests.put(sql, digest(statement.executeQuery(sql)));
            } catch (SQLException e) {
                if (!e.getSQLState().matches("22...|42...|3D000|0A000")) {
                    checkProper(e, REFUSED);
                }
            }
        }
        return digests;
    }

    private static List<String> tableNames(Connection connection) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet tables = connection.getMetaData().getTables(null, null, "%", null)) {
            while (tables.next()) {
                if (!tables.getString(2).equals("information_schema")) {
                    names.add(quoted(tables.getString(1)) + "." + quoted(tables.getString(2)) + "."
                            + quoted(tables.getString(3)));
                }
            }
        }
        return names;
    }

    private static long digest(ResultSet result) throws SQLException {
        int width = result.getMetaData().getColumnCount();
        long digest = width;
        while (result.next()) {
            for (int column = 1; column <= width; column++) {
                result.getObject(column);
                digest = 1_000_003 * digest + Objects.hashCode(result.getString(column));
            }
        }
        return digest;
    }

    /** A proper refusal comes from a reader's own check, not from an accident that the driver caught. */
    private static void checkProper(SQLException failure, String states) throws SQLException {
        Throwable cause = failure.getCause();
        if (!failure.getSQLState().matches(states)
                || cause == null
                || !cause.getClass().getSimpleName().equals("FormatException")) {
            throw failure;
        }
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
