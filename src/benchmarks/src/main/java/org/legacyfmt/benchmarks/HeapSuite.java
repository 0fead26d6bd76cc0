package org.legacyfmt.benchmarks;

import com.google.common.base.Preconditions;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Work far larger than the heap, checked against answers computed from the formula of the data. */
record HeapSuite(Workspace workspace) implements Suite {
    private static final int DAYS = 100;
    private static final int AMOUNTS = 1000;
    private static final int SAMPLE_MILLIS = 5;

    /** Odd, so that multiplying by it modulo 2^31 gives each row another key. */
    private static final long SCRAMBLE = 1_103_515_245;

    @Override
    public String heap() {
        return "256m";
    }

    @Override
    public void generate() throws IOException, SQLException {
        database();
    }

    @Override
    public void measure() throws Exception {
        RatioTable.printHeader("In a 256 MB heap", List.of("work", "rows", "ms", "peak live heap, MB"));
        try (Connection connection = Engines.legacyfmt(database())) {
            double[] few = scan(connection, DAYS / 10);
            double[] many = scan(connection, DAYS);
            RatioTable.printRow(List.of(
                    "ratio of the two",
                    "10",
                    RatioTable.number(many[0] / few[0]),
                    RatioTable.number(many[1] / few[1])));
            String sorted = "SELECT id, amount FROM " + first(20) + " ORDER BY id";
            timeOnce("sort", 20, totals(20), () -> read(connection, sorted, true));
            String groups = "SELECT id, sum(amount) AS amount FROM " + first(10) + " GROUP BY id";
            timeOnce("group, a row each", 10, totals(10), () -> read(connection, groups, false));
            String pairs = "SELECT a.id, b.amount FROM " + first(10) + " a JOIN " + first(10) + " b ON a.id = b.id";
            timeOnce("join, on each side", 10, totals(10), () -> read(connection, pairs, false));
        }
    }

    /** Gives the milliseconds and the peak megabytes. */
    private double[] scan(Connection connection, int days) throws Exception {
        Race.Contender scan = Race.query(connection, "SELECT count(*), sum(amount) FROM " + first(days) + " e");
        Answer expected = totals(days);
        double millis = new Race(20, 11).time("scan", scan, () -> expected)[0];
        double megabytes = peakLiveBytes(scan) / 1e6;
        print("scan and aggregate", days, millis, RatioTable.number(megabytes));
        return new double[] {millis, megabytes};
    }

    private void timeOnce(String name, int days, Answer expected, Race.Contender work) throws Exception {
        print(name, days, new Race(0, 1).time(name, work, () -> expected)[0], "");
    }

    private void print(String name, int days, double millis, String heap) {
        RatioTable.printRow(
                List.of(name, RatioTable.number((double) days * rowsPerDay()), RatioTable.number(millis), heap));
    }

    /** Fetches every row, and gives their number and the sum of their amounts. */
    private static Answer read(Connection connection, String sql, boolean ascending) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            long rows = 0;
            long amounts = 0;
            for (long last = -1; results.next(); last = results.getLong(1), rows++) {
                Preconditions.checkState(!ascending || results.getLong(1) > last, "Row %s is out of order", rows);
                amounts += results.getLong(2);
            }
            return Answer.ofRow(rows, amounts);
        }
    }

    /** The most that survives a full collection while some work runs. */
    private static long peakLiveBytes(Race.Contender work) throws Exception {
        FutureTask<Answer> task = new FutureTask<>(work::run);
        new Thread(task).start();
        long peak = 0;
        do {
            Thread.sleep(SAMPLE_MILLIS);
            ManagementFactory.getMemoryMXBean().gc();
            peak = Math.max(
                    peak,
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .map(MemoryPoolMXBean::getCollectionUsage)
                            .filter(Objects::nonNull)
                            .mapToLong(MemoryUsage::getUsed)
                            .sum());
        } while (!task.isDone());
        task.get();
        return peak;
    }

    private static String first(int days) {
        return "(SELECT * FROM entry WHERE date < '" + Trades.FIRST_DAY.plusDays(days) + "')";
    }

    private Answer totals(int days) {
        long rows = days * rowsPerDay();
        return Answer.ofRow(
                rows,
                LongStream.range(0, rows).map(row -> Noise.of(row, 1, AMOUNTS)).sum());
    }

    private long rowsPerDay() {
        return workspace.scaled(1_000_000);
    }

    private Path database() throws IOException, SQLException {
        return workspace.data("entries", root -> {
            QWriter database = new QWriter(root);
            for (int day = 0; day < DAYS; day++) {
                try (QTableWriter entry =
                        database.partition(Trades.partitionName(day), "entry", "id int", "amount int")) {
                    for (long row = day * rowsPerDay(); row < (day + 1) * rowsPerDay(); row++) {
                        entry.row((row * SCRAMBLE) & Integer.MAX_VALUE, Noise.of(row, 1, AMOUNTS));
                    }
                }
            }
        });
    }
}
