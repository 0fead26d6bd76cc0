package org.legacyfmt.stress;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;

/** Many threads query, cancel and close. Whatever is not stopped must give the answer that it gives alone. */
class LoadIT {
    private static final int THREADS = 32;
    private static final Duration LENGTH = Duration.ofSeconds(Long.getLong("stress.seconds", 120));
    private static final int MAX_DELAY_MILLIS = 100;

    /** Cancelled, closed, and connection closed. */
    private static final Set<String> STOPPED = Set.of("57014", "55000", "08003");

    private static final List<String> QUERIES = List.of(
            "SELECT * FROM products ORDER BY name",
            "SELECT * FROM orders WHERE region = 'west'",
            "SELECT date, sym, count(*), sum(price * size) FROM trade GROUP BY 1, 2 ORDER BY 1, 2",
            "SELECT * FROM quote WHERE date = '2024-01-03' AND sym = 'KEN'",
            "SELECT country, sum(bags * price) FROM orders JOIN products ON id = product_id"
                    + " JOIN origins ON code = origin GROUP BY 1 ORDER BY 2 DESC",
            "SELECT order_id, rank() OVER (PARTITION BY region ORDER BY ordered_at) FROM orders ORDER BY 1 LIMIT 50",
            "SELECT count(*) FROM orders a JOIN orders b ON a.product_id = b.product_id AND a.bags < b.bags",
            "SELECT count(*), max(s) FROM (SELECT CAST(a.order_id * 20 + id AS VARCHAR) AS s"
                    + " FROM orders a, products GROUP BY 1) AS g",
            "SELECT table_name, sum(row_count) FROM information_schema.storage GROUP BY 1 ORDER BY 1");

    private final Map<String, List<String>> answers = new HashMap<>();
    private final ScheduledExecutorService stopper = Executors.newScheduledThreadPool(4);
    private final LongAdder answered = new LongAdder();
    private final LongAdder stopped = new LongAdder();
    private String url;

    private interface Stop {
        void run() throws SQLException;
    }

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void mixedWorkGivesRightAnswersAndLeavesNothing(@TempDir Path temp) throws Exception {
        Path demo = TestDatabases.path("demo");
        Map<Path, String> before = Leftovers.fingerprint(demo);
        url = Queries.url(demo, "tempDirectory=" + temp);
        ExecutorService clients = Executors.newFixedThreadPool(THREADS);
        try (Connection shared = DriverManager.getConnection(url);
                HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(url);
            pool.setMaximumPoolSize(8);
            for (String sql : QUERIES) {
                answers.put(sql, Queries.rows(shared, sql));
            }
            long end = System.nanoTime() + LENGTH.toNanos();
            List<Future<?>> runs = new ArrayList<>();
            for (int seed = 0; seed < THREADS; seed++) {
                Random random = new Random(seed);
                runs.add(clients.submit(() -> {
                    while (System.nanoTime() < end) {
                        step(shared, pool, random);
                    }
                    return null;
                }));
            }
            for (Future<?> run : runs) {
                run.get();
            }
        } finally {
            clients.shutdownNow();
            stopper.shutdownNow();
        }

        System.out.println(answered + " queries answered, " + stopped + " stopped");
        assertThat(answered.sum()).isPositive();
        assertThat(stopped.sum()).isPositive();
        assertThat(Leftovers.openFiles(demo)).isEmpty();
        assertThat(LeaksIT.lastingThreads()).isEmpty();
        assertThat(temp).isEmptyDirectory();
        assertThat(Leftovers.fingerprint(demo)).isEqualTo(before);
    }

    private void step(Connection shared, HikariDataSource pool, Random random) throws Exception {
        switch (random.nextInt(5)) {
            case 0, 1 -> use(shared, random);
            case 2, 3 -> {
                try (Connection pooled = pool.getConnection()) {
                    use(pooled, random);
                }
            }
            default -> {
                try (Connection own = DriverManager.getConnection(url)) {
                    runAgainst(own::close, own.createStatement(), random);
                }
            }
        }
    }

    private void use(Connection connection, Random random) throws Exception {
        try (Statement statement = connection.createStatement()) {
            switch (random.nextInt(6)) {
                case 0 -> runAgainst(statement::cancel, statement, random);
                case 1 -> runAgainst(statement::close, statement, random);
                case 2 -> {
                    ResultSet abandoned = statement.executeQuery("SELECT * FROM orders, trade");
                    assertThat(abandoned.next()).isTrue();
                }
                default -> run(statement, random);
            }
        }
    }

    /** Races a query against another thread that stops it. */
    private void runAgainst(Stop stop, Statement statement, Random random) throws Exception {
        Future<?> stopping = stopper.schedule(
                () -> {
                    stop.run();
                    return null;
                },
                random.nextInt(MAX_DELAY_MILLIS),
                TimeUnit.MILLISECONDS);
        try {
            run(statement, random);
        } catch (SQLException e) {
            if (!STOPPED.contains(e.getSQLState())) {
                throw e;
            }
            stopped.increment();
        }
        stopping.get();
    }

    private void run(Statement statement, Random random) throws SQLException {
        String sql = QUERIES.get(random.nextInt(QUERIES.size()));
        assertThat(Queries.rows(statement.executeQuery(sql))).as(sql).isEqualTo(answers.get(sql));
        answered.increment();
    }
}
