package org.legacyfmt.stress;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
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
 */
record Reading(Map<String, Long> tables, boolean refusedAny, boolean warned) {
    static Reading of(Path database) throws SQLException {
        Connection opened;
        try {
            opened = Queries.connect(database);
        } catch (SQLException e) {
            checkProper(e, "08001");
            return new Reading(Map.of(), true, false);
        }
        try (Connection connection = opened) {
            boolean warned = connection.getWarnings() != null;
            boolean refused = false;
            Map<String, Long> tables = new HashMap<>();
            for (String table : tableNames(connection)) {
                try (Statement statement = connection.createStatement()) {
                    tables.put(table, digest(statement.executeQuery("SELECT * FROM " + table)));
                } catch (SQLException e) {
                    checkProper(e, "XX001|0A000|22000|54000|58030");
                    refused = true;
                }
            }
            return new Reading(tables, refused, warned);
        }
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
