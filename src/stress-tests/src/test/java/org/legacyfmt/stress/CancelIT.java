package org.legacyfmt.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.testing.Queries;

/** Cancels each operator at several moments of its work. It prints how long stopping took, but does not judge that. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CancelIT {
    /** Eight billion rows, with a key that is all but unique. */
    private static final String MANY = """
            WITH RECURSIVE many AS (
                SELECT (a.order_id * 7919 + b.order_id) * 104729 + c.order_id AS k, c.bags, c.region
                FROM orders a, orders b, orders c),
            few AS (SELECT k, bags, region FROM many LIMIT 3000000)
            """;

    private static final List<Integer> DELAYS_MILLIS = List.of(150, 500, 1200);

    private final ScheduledExecutorService canceller = Executors.newSingleThreadScheduledExecutor();

    @AfterEach
    void stopCanceller() {
        canceller.shutdown();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ':', quoteCharacter = '`', textBlock = """
            projection: SELECT k FROM many
            filter: SELECT k FROM many WHERE k % 2 = 3
            functions: SELECT k FROM many WHERE regexp_like(md5(repeat(region, 50) || k), '(a+)+x')
            grouping: SELECT k, count(*) FROM many GROUP BY k
            distinct: SELECT count(DISTINCT k) FROM many
            percentile: SELECT k % 100000, median(k) FROM many GROUP BY 1
            top-N: SELECT k FROM many ORDER BY k DESC LIMIT 10
            sort: SELECT k, region FROM many ORDER BY region, k
            hash join: SELECT count(*) FROM many a JOIN many b ON a.k = b.k
            skewed join: SELECT count(*) FROM few a JOIN few b ON a.bags = b.bags AND a.k + b.k < 0
            theta join: SELECT count(*) FROM few a JOIN few b ON a.k + b.k < 0
            ASOF join: SELECT count(*) FROM many a ASOF JOIN many b MATCH_CONDITION a.k >= b.k ON a.bags = b.bags
            window: SELECT sum(k) OVER (PARTITION BY k % 1000 ORDER BY k) FROM many
            set operation: SELECT k FROM many EXCEPT SELECT k + 1 FROM many
            sub-query: SELECT (SELECT max(n) FROM (SELECT order_id + m.k AS n FROM orders LIMIT 5) t) FROM many m
            unnest: SELECT count(*) FROM many, UNNEST(generate_series(1, bags * 10)) AS u(n)
            recursion: , r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT count(*) FROM r
            """)
    void stopsAndLeavesNoSpillFile(String operator, String sql, @TempDir Path temp) throws Exception {
        Duration slowest = Duration.ZERO;
        try (Connection connection = Queries.connect("demo", "tempDirectory=" + temp);
                Statement statement = connection.createStatement()) {
            // Planning once beforehand lets each cancel find the operator at work.
            statement.execute("EXPLAIN " + MANY + sql);
            for (int delay : DELAYS_MILLIS) {
                Future<Long> cancelledAt = canceller.schedule(
                        () -> {
                            statement.cancel();
                            return System.nanoTime();
                        },
                        delay,
                        TimeUnit.MILLISECONDS);
                SQLException stopped =
                        catchThrowableOfType(SQLException.class, () -> drain(statement.executeQuery(MANY + sql)));
                Duration time = Duration.ofNanos(System.nanoTime() - cancelledAt.get());
                assertThat(stopped.getSQLState()).as(stopped.getMessage()).isEqualTo("57014");
                slowest = time.compareTo(slowest) > 0 ? time : slowest;
            }
            assertThat(temp.toFile().listFiles())
                    .allSatisfy(own -> assertThat(own).isEmptyDirectory());
        }
        System.out.println(operator + " stopped within " + slowest.toMillis() + " ms");
    }

    private static void drain(ResultSet result) throws SQLException {
        while (result.next()) {
            result.getObject(1);
        }
    }
}
