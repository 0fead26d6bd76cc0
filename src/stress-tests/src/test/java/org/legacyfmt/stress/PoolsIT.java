package org.legacyfmt.stress;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Many connections at once, in a JVM with 256 MB and eight processors that exits at its first OutOfMemoryError. */
class PoolsIT {
    private static final int DAYS = 8;
    private static final int ROWS_PER_DAY = 125_000;
    private static final long ROWS = (long) DAYS * ROWS_PER_DAY;
    private static final int COLUMNS = 200;
    private static final int WIDE_ROWS = 10_000;
    private static final int SYMBOLS = 2_000_000;
    private static final int CONNECTIONS = 10;

    private static final ExecutorService CLIENTS = Executors.newCachedThreadPool();

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeTrades() {
        QWriter market = new QWriter(folder.resolve("market"));
        for (int day = 0; day < DAYS; day++) {
            try (QTableWriter trade =
                    market.partition("2024.01.0" + (day + 1), "trade", "id long", "time long", "sym symbol")) {
                for (long id = (long) day * ROWS_PER_DAY; id < (day + 1L) * ROWS_PER_DAY; id++) {
                    trade.row(id, id * 1_000_003 % ROWS * 1000, "S" + id % 100);
                }
            }
        }
    }

    @AfterAll
    static void stopClients() {
        CLIENTS.shutdown();
    }

    /** The times are a permutation of the ids, so each of these counts every row once. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM (SELECT sym || time, sum(id) AS n FROM trade GROUP BY 1) WHERE n >= 0",
                "SELECT count(DISTINCT time) FROM trade",
                "SELECT count(b.sym) FROM trade a JOIN trade b ON a.time = b.time",
                "SELECT count(b.id) FROM trade a JOIN trade b ON a.sym = b.sym AND b.time BETWEEN a.time - 500 AND a.time",
                "SELECT count(b.id) FROM trade a ASOF JOIN trade b ON a.sym = b.sym AND a.time >= b.time",
                "SELECT count(id) + 1 FROM (SELECT * FROM trade ORDER BY sym, time OFFSET 1)",
                "SELECT max(n) FROM (SELECT sum(1) OVER (ORDER BY time) AS n FROM trade)",
                "SELECT max(n) FROM (SELECT count(DISTINCT time) OVER (ORDER BY id ROWS 2000000 PRECEDING) AS n FROM trade)",
                "SELECT count(m) FROM (SELECT median(time) OVER (ORDER BY id ROWS 500000 PRECEDING) AS m FROM trade)",
                "SELECT count(m) FROM (SELECT mode(sym) OVER (ORDER BY time) AS m FROM trade)",
                "SELECT count(m) FROM (SELECT max(sym || id) OVER (ORDER BY time) AS m FROM trade)",
                "WITH t AS MATERIALIZED (SELECT * FROM trade) SELECT count(sym) FROM t WHERE id < (SELECT count(time) FROM t)"
            })
    void connectionsThatEachWantTheWholeHeapAllFinish(String sql) throws Exception {
        assertThat(onEach(CONNECTIONS, folder.resolve("market"), sql)).containsOnly(String.valueOf(ROWS));
    }

    @Test
    void wideRowsAreReadAndMadeDistinctOnManyThreads() throws Exception {
        Path file = folder.resolve("wide.hyper");
        try (HyperWriter writer = new HyperWriter(file)) {
            writer.table(
                            "t",
                            IntStream.range(0, COLUMNS)
                                    .mapToObj(column -> "c" + column + (column % 2 == 0 ? " bigint" : " text"))
                                    .toArray(String[]::new))
                    .rows(Lists.transform(IntStream.range(0, WIDE_ROWS).boxed().toList(), PoolsIT::wideRow));
        }

        assertThat(onEach(CONNECTIONS, file, "SELECT * FROM t LIMIT 1")).allMatch(row -> row.contains("0 in 199"));
        assertThat(onEach(4, file, "SELECT count(*) FROM (SELECT DISTINCT * FROM t)", "threads=16"))
                .containsOnly(String.valueOf(WIDE_ROWS));
    }

    @Test
    void connectionsShareALargeDomain() throws Exception {
        Path root = folder.resolve("symbols");
        new QWriter(root).splayed("t", "sym symbol").row("first").close();
        // A list of symbols has no count to mend, so it grows by plain appending, as q does it.
        try (Writer domain = Files.newBufferedWriter(root.resolve("sym"), StandardOpenOption.APPEND)) {
            for (int i = 0; i < SYMBOLS; i++) {
                domain.write("a symbol " + i + "\0");
            }
        }

        assertThat(onEach(CONNECTIONS, root, "SELECT max(sym) FROM t")).containsOnly("first");
    }

    private static List<Object> wideRow(int row) {
        return IntStream.range(0, COLUMNS)
                .mapToObj(column -> column % 2 == 0 ? (Object) (row * 1_000_003L + column) : row + " in " + column)
                .toList();
    }

    /** Runs a query on so many connections at once, which all stay open until the last has its row. */
    private static List<String> onEach(int connections, Path database, String sql, String... options) throws Exception {
        List<Connection> pool = new ArrayList<>();
        try {
            for (int i = 0; i < connections; i++) {
                pool.add(Queries.connect(database, options));
            }
            List<String> rows = new ArrayList<>();
            for (Future<List<String>> result : CLIENTS.invokeAll(Lists.<Connection, Callable<List<String>>>transform(
                    pool, connection -> () -> Queries.rows(connection, sql)))) {
                rows.addAll(result.get());
            }
            return rows;
        } finally {
            for (Connection connection : pool) {
                connection.close();
            }
        }
    }
}
