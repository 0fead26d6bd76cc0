package org.legacyfmt.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperEngine;

/** Reads the largest blocks that Tableau's engine ordinarily writes, from several connections in a heap of 1 GiB. */
@EnabledIfEnvironmentVariable(named = HyperEngine.VARIABLE, matches = ".+")
class LargeBlocksIT {
    private static final int BLOCK_ROWS = 1 << 17;
    private static final int CONNECTIONS = 4;

    @TempDir
    private Path folder;

    @Test
    void theFirstRowOfTwoHundredColumns() throws Exception {
        String columns = IntStream.range(0, 200)
                .mapToObj(column -> "CASE WHEN i = 1 THEN 0.5 ELSE random() END AS c" + column)
                .collect(Collectors.joining(", "));
        Path file = create(columns, 2 * BLOCK_ROWS);

        assertEveryConnectionGets(file, "SELECT * FROM t LIMIT 1", String.join("|", Collections.nCopies(200, "0.5")));
    }

    /** The strings of the first block compress well, and those of the second hardly at all. */
    @Test
    void blocksOfLongStrings() throws Exception {
        String noise = IntStream.range(0, 79)
                .mapToObj(part -> "md5(CAST(i * 100 + " + part + " AS text))")
                .collect(Collectors.joining(" || "));
        Path file = create(
                "CASE WHEN i <= %d THEN repeat(md5(CAST(i AS text)), 79) ELSE %s END AS s".formatted(BLOCK_ROWS, noise),
                2 * BLOCK_ROWS);

        assertEveryConnectionGets(
                file,
                "SELECT count(DISTINCT substr(s, 2400)), sum(length(s)) FROM t",
                2 * BLOCK_ROWS + "|" + 2L * BLOCK_ROWS * 79 * 32);
    }

    private Path create(String columns, int rows) throws IOException, SQLException {
        Path file = folder.resolve("large.hyper");
        try (HyperEngine engine = HyperEngine.start("--hard-concurrent-query-thread-limit=1");
                Connection connection = engine.create(file);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT " + columns + " FROM generate_series(1, " + rows + ") s(i)");
        }
        return file;
    }

    private static void assertEveryConnectionGets(Path file, String sql, String row) throws Exception {
        Outcome outcome = Outcome.of(
                new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx1g",
                        "-XX:+UseG1GC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:ActiveProcessorCount=8",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ConcurrentReaders.class.getName(),
                        file.toString(),
                        sql),
                "");

        assertThat(outcome.out().lines()).as(outcome.err()).isEqualTo(Collections.nCopies(CONNECTIONS, row));
    }

    static final class ConcurrentReaders {
        private ConcurrentReaders() {}

        public static void main(String[] args) throws Exception {
            Callable<List<String>> reader = () -> {
                try (Connection connection = Queries.connect(Path.of(args[0]))) {
                    return Queries.rows(connection, args[1]);
                }
            };
            ExecutorService threads = Executors.newCachedThreadPool();
            try {
                for (Future<List<String>> rows : threads.invokeAll(Collections.nCopies(CONNECTIONS, reader))) {
                    rows.get().forEach(System.out::println);
                }
            } finally {
                threads.shutdown();
            }
        }
    }
}
