package org.legacyfmt.sql.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Queries;

/** Random queries give the same rows with every optimisation on and off. */
class SameRowsTest {
    /** {@code -Dqueries=5000} searches for longer. */
    private static final int QUERIES_PER_SEED = Integer.getInteger("queries", 150);

    private static final int WITH_ROWS_PER_SEED = QUERIES_PER_SEED / 4;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void optimisingChangesNoAnswer(long seed, @TempDir Path folder) throws SQLException {
        Random random = new Random(seed);
        RandomTables.write(folder, random);
        RandomQueries queries = new RandomQueries(random);
        int withRows = 0;
        List<String> faults = new ArrayList<>();

        try (Connection on = Queries.connect(folder);
                Connection off = Queries.connectUnoptimised(folder)) {
            // Most random conditions leave no rows, so it goes on until enough have.
            for (int i = 0; i < QUERIES_PER_SEED || (withRows < WITH_ROWS_PER_SEED && i < 2 * QUERIES_PER_SEED); i++) {
                String sql = queries.next();
                try {
                    List<String> expected = sortedRows(off, sql);
                    withRows += expected.size() > 1 ? 1 : 0;
                    if (!sortedRows(on, sql).equals(expected)) {
                        faults.add("\nOther rows: " + sql);
                    }
                } catch (SQLException e) {
                    faults.add("\n" + e.getMessage() + ": " + sql);
                }
            }
        }

        assertThat(faults).isEmpty();
        assertThat(withRows).as("queries that gave several rows").isGreaterThanOrEqualTo(WITH_ROWS_PER_SEED);
    }

    /** Clients page by asking again for more rows, with or without ORDER BY. */
    @ParameterizedTest
    @ValueSource(longs = {4, 5})
    void fewerRowsAreTheFirstOfAll(long seed, @TempDir Path folder) throws SQLException {
        Random random = new Random(seed);
        RandomTables.write(folder, random);
        RandomQueries queries = new RandomQueries(random);

        try (Connection connection = Queries.connect(folder);
                Statement limited = connection.createStatement()) {
            for (int i = 0; i < QUERIES_PER_SEED / 2; i++) {
                String sql = queries.next() + (random.nextInt(3) == 0 ? " ORDER BY 1 DESC" : "");
                int count = 1 + random.nextInt(10);
                limited.setMaxRows(count);

                assertThat(Queries.rows(limited.executeQuery(sql)))
                        .as(sql)
                        .isEqualTo(Queries.rows(connection, sql).stream()
                                .limit(count)
                                .toList());
            }
        }
    }

    private static List<String> sortedRows(Connection connection, String sql) throws SQLException {
        return Queries.rows(connection, sql).stream().sorted().toList();
    }
}
