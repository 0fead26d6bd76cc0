package org.legacyfmt.calcitetests;

import static org.legacyfmt.testing.Queries.rows;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.legacyfmt.core.calcite.FormatSchemaFactory;

/** Connects through Calcite's own driver, and reads results as text. */
final class Models {
    private Models() {}

    static Connection connect(Path model) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("model", model.toString());
        properties.setProperty("caseSensitive", "false");
        properties.setProperty("unquotedCasing", "UNCHANGED");
        return DriverManager.getConnection("jdbc:calcite:", properties);
    }

    /** Writes a model of the one schema {@code db} into a folder, and connects to it. */
    static Connection connect(Path folder, Class<? extends FormatSchemaFactory> factory, Map<String, String> operand)
            throws IOException, SQLException {
        Map<String, Object> schema =
                Map.of("name", "db", "type", "custom", "factory", factory.getName(), "operand", operand);
        Path model = folder.resolve("model.json");
        new ObjectMapper()
                .writeValue(
                        model.toFile(), Map.of("version", "1.0", "defaultSchema", "db", "schemas", List.of(schema)));
        return connect(model);
    }

    static String plan(Connection connection, String sql) throws SQLException {
        return rows(connection, "EXPLAIN PLAN FOR " + sql).get(0);
    }

    static List<String> typeNames(Connection connection, String table) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet columns = connection.getMetaData().getColumns(null, "db", table, null)) {
            while (columns.next()) {
                names.add(columns.getString("TYPE_NAME").replace(" NOT NULL", ""));
            }
        }
        return names;
    }
}
