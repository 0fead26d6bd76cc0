package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Five days of trades and quotes in q, parted by skewed symbols and in time order, against DuckDB on its own format. */
record TickSuite(Workspace workspace) implements Suite {
    private static final long TRADES = 5_000_000;

    @Override
    public String heap() {
        return "1g";
    }

    @Override
    public void generate() throws IOException, SQLException {
        folder();
    }

    @Override
    public void measure() throws Exception {
        try (Contest contest = new Contest(workspace, folder())) {
            contest.againstDuckDb(duckDbFile());
            contest.runTunedAndHeldOut("Ticks in q", "ticks");
        }
    }

    private Path duckDbFile() throws IOException, SQLException {
        return workspace.data(
                "ticks.duckdb", file -> Engines.createDuckDb(file, "create-ticks.sql", workspace.scaled(TRADES)));
    }

    Path folder() throws IOException, SQLException {
        Path source = duckDbFile();
        return workspace.data("ticks", root -> {
            QWriter database = new QWriter(root);
            try (Connection from = Engines.duckDb(source)) {
                for (List<@Nullable Object> row : Answer.of(from, "SELECT DISTINCT date FROM trade ORDER BY 1")
                        .rows()) {
                    String day = String.valueOf(row.get(0));
                    String partition = day.replace('-', '.');
                    String rows =
                            "SELECT epoch_ns(time) - epoch_ns(TIMESTAMP '2000-01-01'), * EXCLUDE (date, time) FROM %s WHERE date = '"
                                    + day + "'";
                    copy(
                            from,
                            rows.formatted("trade"),
                            database.partition(
                                    partition,
                                    "trade",
                                    "time timestamp",
                                    "sym symbol parted",
                                    "price float",
                                    "size long",
                                    "venue symbol"));
                    copy(
                            from,
                            rows.formatted("quote"),
                            database.partition(
                                    partition,
                                    "quote",
                                    "time timestamp",
                                    "sym symbol parted",
                                    "bid float",
                                    "ask float",
                                    "bsize long",
                                    "asize long"));
                }
                copy(from, "FROM listing", database.splayed("listing", "sym symbol", "sector symbol"));
            }
        });
    }

    private static void copy(Connection from, String sql, QTableWriter to) throws SQLException {
        try (to;
                Statement statement = from.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            int width = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                Object[] values = new Object[width];
                for (int column = 0; column < width; column++) {
                    values[column] = rows.getObject(column + 1);
                }
                to.row(values);
            }
        }
    }
}
