package org.legacyfmt.calcitetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.testing.Queries.rows;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.calcite.jdbc.CalciteConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.testing.scan.Scans;

class PushDownTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            exact    | 1 | n = 1
            exact    | 2 | 0 < n
            exact    | 3 | n IN (-1, 2) OR n IS NULL
            exact    | 2 | n BETWEEN 0 AND 1
            exact    | 2 | n NOT IN (0, 1)
            exact    | 4 | n > 0.5
            exact    | 4 | n < 3000000000
            exact    | 5 | n = 1 OR id = 1
            exact    | 2 | (n = 1 AND flag) OR (n = 2 AND id > 0)
            exact    | 5 | n + 1 = 1
            exact    | 2 | flag
            exact    | 2 | NOT flag
            exact    | 5 | flag IS NOT TRUE
            exact    | 1 | price = 1.5
            exact    | 2 | price > 1.505
            exact    | 5 | CAST(price AS INTEGER) = 1
            exact    | 2 | x = 0
            exact    | 4 | x > 0e0
            exact    | 3 | x <= 0.1
            exact    | 5 | r = CAST(0.1 AS REAL)
            exact    | 1 | s = 'a'
            exact    | 1 | s = 'a '
            exact    | 2 | s IN ('a', 'abc')
            exact    | 4 | s > 'a'
            exact    | 5 | CAST(s AS VARCHAR(1)) = 'a'
            exact    | 4 | ci = 'a'
            exact    | 2 | d >= DATE '2024-01-03'
            exact    | 1 | d = '2024-01-03'
            exact    | 2 | ts = '2024-01-02 12:00:00.000000001'
            exact    | 3 | ts > '2024-01-02 12'
            exact    | 3 | ts < '2024-01-02T'
            exact    | 4 | ts > '2024'
            exact    | 4 | tm > '00:00:00.001'
            exact    | 2 | span < 1000
            truncate | 2 | ts = TIMESTAMP '2024-01-02 12:00:00'
            truncate | 3 | ts <= TIMESTAMP '2024-01-02 12:00:00'
            truncate | 3 | tm = TIME '00:00:00'
            truncate | 5 | span = INTERVAL '0' SECOND
            text     | 4 | d < '2024-01-03'
            """)
    void aScanIsAskedForAllTheRowsThatMatchAndFewOthers(String conversion, int served, String condition)
            throws Exception {
        try (Connection connection = connect(conversion)) {
            List<String> matching = rows(connection, "SELECT id, " + condition + " FROM t").stream()
                    .filter(row -> row.endsWith("|true"))
                    .map(row -> row.replace("|true", ""))
                    .toList();

            assertThat(rows(connection, "SELECT id FROM t WHERE " + condition))
                    .isNotEmpty()
                    .isEqualTo(matching);
            assertThat(StrictFormat.ROWS_SERVED).hasValue(served);
        }
    }

    @Test
    void parametersArePushedAtEachExecution() throws Exception {
        try (Connection connection = connect("exact");
                PreparedStatement statement = connection.prepareStatement("SELECT s FROM t WHERE id >= ? AND d <= ?")) {
            statement.setDate(2, Date.valueOf("2024-01-03"));
            for (int id = 2; id <= 3; id++) {
                statement.setInt(1, id);

                assertThat(rows(statement.executeQuery())).hasSize(4 - id).endsWith("abc");
                assertThat(StrictFormat.ROWS_SERVED).hasValue(4 - id);
            }
        }
    }

    @Test
    void everySnapshotIsClosed() throws Exception {
        try (Connection connection = connect("exact")) {
            assertThat(rows(connection, "SELECT a.id FROM t a JOIN t b ON a.n < b.n WHERE b.flag LIMIT 1"))
                    .hasSize(1);
            assertThat(rows(connection, "SELECT count(*) FROM t")).containsExactly("5");
            assertThatThrownBy(() -> rows(connection, "SELECT 1 / n FROM t")).hasMessageContaining("zero");

            assertThat(StrictFormat.OPEN_SNAPSHOTS).hasValue(0);
        }
    }

    @Test
    void aSnapshotCanItselfBeAddedAsASchema() throws Exception {
        try (Connection connection = connect("exact");
                FormatSchema snapshot = new StrictFormat()
                        .open(folder, Scans.context(Map.of()))
                        .get(0)
                        .snapshot(Cancellation.NEVER)) {
            connection.unwrap(CalciteConnection.class).getRootSchema().add("fixed", snapshot);

            assertThat(rows(connection, "SELECT * FROM fixed.t"))
                    .hasSize(5)
                    .isEqualTo(rows(connection, "SELECT * FROM t"));
        }
    }

    private Connection connect(String conversion) throws IOException, SQLException {
        return Models.connect(folder, StrictFormat.class, Map.of("path", ".", "conversion", conversion));
    }
}
