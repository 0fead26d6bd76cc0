package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import org.legacyfmt.testing.hyper.HyperEngine;
import org.legacyfmt.testing.q.Compression;

/** Reading every value of a large result with the getters of its types. */
record FetchSuite(Workspace workspace) implements Suite {
    private static final Race RACE = new Race(2, 5);

    @Override
    public void generate() throws IOException, SQLException {
        new HyperSuite(workspace).generate();
        new QSuite(workspace).generate();
    }

    @Override
    public void measure() throws Exception {
        RatioTable table = new RatioTable("Fetching rows through JDBC", "legacyfmt", "peer");
        Path file = Sales.hyperFile(workspace);
        try (HyperEngine hyperd = Engines.hyperd();
                Connection ours = Engines.legacyfmt(file);
                Connection theirs = hyperd.connect(workspace.copyForHyperd(file))) {
            String sql = "SELECT * FROM sales WHERE id < " + workspace.scaled(2_000_000);
            table.add("Hyper, against hyperd", RACE.time(sql, () -> fetch(ours, sql), () -> fetch(theirs, sql)));
        }
        Trades trades = Trades.usual(workspace);
        try (Connection ours = Engines.legacyfmt(trades.q(workspace, Compression.NONE));
                Connection theirs = trades.duckDb(workspace)) {
            String sql =
                    "SELECT \"date\", sym, price, size, venue, client, tag FROM trade WHERE \"date\" <= '2015-01-05'";
            table.add("q, against DuckDB", RACE.time(sql, () -> fetch(ours, sql), () -> fetch(theirs, sql)));
        }
    }

    /** The number of rows, and a checksum that does not depend on their order. */
    private static Answer fetch(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            int[] types = new int[results.getMetaData().getColumnCount()];
            for (int column = 0; column < types.length; column++) {
                types[column] = results.getMetaData().getColumnType(column + 1);
            }
            long rows = 0;
            long checksum = 0;
            for (; results.next(); rows++) {
                for (int column = 1; column <= types.length; column++) {
                    checksum += switch (types[column - 1]) {
                        case Types.INTEGER, Types.BIGINT -> results.getLong(column);
                        case Types.DOUBLE -> Double.doubleToLongBits(results.getDouble(column));
                        case Types.DECIMAL, Types.NUMERIC ->
                            results.getBigDecimal(column).hashCode();
                        case Types.DATE ->
                            results.getObject(column, LocalDate.class).hashCode();
                        default -> results.getString(column).hashCode();
                    };
                }
            }
            return Answer.ofRow(rows, checksum);
        }
    }
}
