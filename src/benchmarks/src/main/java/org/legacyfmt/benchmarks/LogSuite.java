package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;
import org.legacyfmt.testing.q.QLogWriter;
import org.legacyfmt.testing.q.QLogWriter.Shape;

/** Tickerplant logs of about 2 GB in a heap of 256 MB, checked against answers computed from the formula of the data. */
record LogSuite(Workspace workspace) implements Suite {
    private static final String SQL = "SELECT count(*), sum(c4), count(DISTINCT c2) FROM trade";
    private static final int SYMBOLS = 500;
    private static final int SIZES = 1000;
    private static final List<Publishing> LOGS = List.of(
            new Publishing("single-rows", Shape.ROW, 35_000_000), new Publishing("batches", Shape.COLUMNS, 70_000_000));

    private record Publishing(String name, Shape shape, long rows) {
        private static final int BATCH_ROWS = 100;
    }

    @Override
    public String heap() {
        return "256m";
    }

    @Override
    public void generate() throws IOException, SQLException {
        for (Publishing publishing : LOGS) {
            log(publishing);
        }
    }

    @Override
    public void measure() throws Exception {
        RatioTable.printHeader(
                "Tickerplant logs in a 256 MB heap",
                List.of("log", "MB", "rows", "first query, rows/s", "later queries, rows/s", "later count(*), ms"));
        for (Publishing publishing : LOGS) {
            Path log = log(publishing);
            long rows = workspace.scaled(publishing.rows());
            Answer expected = Answer.ofRow(
                    rows, LongStream.range(0, rows).map(LogSuite::size).sum(), Math.min(rows, SYMBOLS));
            try (Connection connection = Engines.legacyfmt(log)) {
                double[] millis = new Race(1, 3)
                        .time(
                                publishing.name(),
                                Race.firstQuery(() -> Engines.legacyfmt(log), SQL),
                                Race.query(connection, SQL),
                                () -> expected);
                double count = Race.USUAL
                        .time("count", Race.query(connection, "SELECT count(*) FROM trade"), () -> Answer.ofRow(rows))[
                        0];
                RatioTable.printRow(List.of(
                        publishing.name(),
                        RatioTable.number(Files.size(log) / 1e6),
                        RatioTable.number((double) rows),
                        RatioTable.number(rows * 1000.0 / millis[0]),
                        RatioTable.number(rows * 1000.0 / millis[1]),
                        RatioTable.number(count)));
            }
        }
    }

    private static long size(long row) {
        return Noise.of(row, 1, SIZES);
    }

    private Path log(Publishing publishing) throws IOException, SQLException {
        long rows = workspace.scaled(publishing.rows());
        return workspace.data("log-of-" + publishing.name(), path -> {
            try (QLogWriter log = new QLogWriter(path)) {
                QLogWriter.Publisher trade =
                        log.table("trade", "time timespan", "sym symbol", "price float", "size long");
                for (long first = 0; first < rows; first += Publishing.BATCH_ROWS) {
                    trade.publish(
                            publishing.shape(),
                            LongStream.range(first, Math.min(rows, first + Publishing.BATCH_ROWS))
                                    .mapToObj(row -> List.<Object>of(row, "S" + row % SYMBOLS, row / 8.0, size(row)))
                                    .toList());
                }
            }
        });
    }
}
