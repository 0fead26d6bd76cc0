package org.legacyfmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.legacyfmt.testing.q.Compression;

/** From starting a JVM to its first row, with only that engine's jar on the class path. */
record StartupSuite(Workspace workspace) implements Suite {

    @Override
    public void generate() throws IOException, SQLException {
        new QSuite(workspace).generate();
    }

    @Override
    public void measure() throws Exception {
        Trades trades = Trades.usual(workspace);
        String url = Engines.url(trades.q(workspace, Compression.NONE));
        String parquet = Engines.literal(trades.parquet(workspace).resolve("trade.parquet"));
        String name = "first row";
        new RatioTable("A fresh JVM", "legacyfmt", "DuckDB")
                .add(
                        name,
                        new Race(1, 5)
                                .time(name, () -> firstRow(url, "trade"), () -> firstRow("jdbc:duckdb:", parquet)));
    }

    private static Answer firstRow(String url, String table) throws Exception {
        String classPath = location(FirstRow.class)
                + File.pathSeparator
                + location(DriverManager.getDriver(url).getClass());
        String sql = "SELECT sym, price, size FROM " + table + " WHERE size > 500 LIMIT 1";
        Process process = Jvm.command(List.of(), classPath, FirstRow.class, url, sql)
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .start();
        try (BufferedReader output = process.inputReader(UTF_8)) {
            return Answer.ofRow(requireNonNull(output.readLine(), "a row"));
        } finally {
            process.waitFor();
        }
    }

    private static Path location(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    /** Prints the first row, given a URL and a query. */
    public static final class FirstRow {
        private FirstRow() {}

        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = DriverManager.getConnection(arguments[0]);
                    Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery(arguments[1])) {
                rows.next();
                System.out.println(rows.getString(1) + " " + rows.getDouble(2) + " " + rows.getInt(3));
            }
        }
    }
}
