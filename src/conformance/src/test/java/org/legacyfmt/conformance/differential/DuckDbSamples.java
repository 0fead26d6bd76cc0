package org.legacyfmt.conformance.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Makes the sample tables in DuckDB, and copies them to a Hyper file and a q database in one folder. */
final class DuckDbSamples {
    private DuckDbSamples() {}

    static void create(Connection duckDb, Path folder) throws IOException, SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(Resources.toString(Resources.getResource(DuckDbSamples.class, "duckdb.sql"), UTF_8));
            try (HyperWriter file = new HyperWriter(folder.resolve("samples.hyper")).randomSchemes(new Random(1))) {
                for (String table : new String[] {"t", "u", "v"}) {
                    copy(statement, table, file);
                }
            }
            QWriter market = new QWriter(folder.resolve("market"));
            for (int day = 2; day <= 4; day++) {
                copyTicks(statement, "2024-01-0" + day, market);
            }
        }
    }

    /** Copies a table to a temporary one of the same name. */
    static void copyToPostgres(Connection duckDb, String name, Connection postgres) throws SQLException {
        try (Statement source = duckDb.createStatement();
                ResultSet rows = source.executeQuery("SELECT * FROM " + name);
                Statement target = postgres.createStatement()) {
            List<String> columns = List.of(definitions(rows.getMetaData()));
            target.execute("CREATE TEMPORARY TABLE " + name + " ("
                    + String.join(", ", columns).replace("double", "float8") + ")");
            try (PreparedStatement insert = postgres.prepareStatement(
                    "INSERT INTO " + name + " VALUES (?" + ", ?".repeat(columns.size() - 1) + ")")) {
                while (rows.next()) {
                    for (int i = 1; i <= columns.size(); i++) {
                        insert.setObject(
                                i, EngineAnswer.read(rows, i, rows.getMetaData().getColumnType(i)));
                    }
                    insert.executeUpdate();
                }
            }
        }
    }

    private static String[] definitions(ResultSetMetaData shape) throws SQLException {
        String[] columns = new String[shape.getColumnCount()];
        for (int i = 1; i <= columns.length; i++) {
            String type = Ascii.toLowerCase(shape.getColumnTypeName(i));
            columns[i - 1] = shape.getColumnName(i) + " "
                    + type.replace("varchar", "text").replace("float", "real");
        }
        return columns;
    }

    private static void copy(Statement duckDb, String name, HyperWriter file) throws SQLException {
        try (ResultSet rows = duckDb.executeQuery("SELECT * FROM " + name)) {
            ResultSetMetaData shape = rows.getMetaData();
            String[] columns = definitions(shape);
            HyperTableWriter table = file.table(name, columns);
            while (rows.next()) {
                @Nullable Object[] values = new Object[columns.length];
                for (int i = 1; i <= values.length; i++) {
                    values[i - 1] = EngineAnswer.read(rows, i, shape.getColumnType(i));
                }
                table.row(values);
            }
        }
    }

    private static void copyTicks(Statement duckDb, String date, QWriter market) throws SQLException {
        try (ResultSet rows = duckDb.executeQuery(
                        "SELECT id, sym, time, stamp, price, size FROM tick WHERE date = '" + date + "' ORDER BY id");
                QTableWriter table = market.partition(
                        date.replace('-', '.'),
                        "tick",
                        "id long",
                        "sym symbol",
                        "time timespan",
                        "stamp timestamp",
                        "price float",
                        "size int")) {
            while (rows.next()) {
                table.row(
                        rows.getLong("id"),
                        rows.getString("sym"),
                        rows.getObject("time") instanceof Long nanos ? Duration.ofNanos(nanos) : null,
                        rows.getObject("stamp") instanceof Long nanos
                                ? LocalDateTime.of(1970, 1, 1, 0, 0).plusNanos(nanos)
                                : null,
                        rows.getObject("price"),
                        rows.getObject("size"));
            }
        }
    }
}
