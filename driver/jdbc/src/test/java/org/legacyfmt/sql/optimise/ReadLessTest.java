package org.legacyfmt.sql.optimise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

/** Proves what a query leaves unread by destroying it, and checks what EXPLAIN says of it. */
class ReadLessTest {
    private static final int DAYS = 6;

    @TempDir
    Path folder;

    private Connection connection;

    /** Day {@code d} has the sizes {@code d} and {@code 10 * d}. */
    @BeforeEach
    void writeMarket() throws SQLException {
        QWriter market = new QWriter(folder);
        for (int day = 1; day <= DAYS; day++) {
            market.partition("2024.01.0" + day, "trade", "sym symbol parted", "time long", "size long")
                    .row("BRA", 5, day)
                    .row("COL", 5, 10 * day)
                    .close();
            market.partition("2024.01.0" + day, "quote", "sym symbol parted", "time long", "size long")
                    .row("BRA", 4, 100 * day)
                    .close();
        }
        market.splayed("holidays", "day date", "name symbol")
                .row(LocalDate.of(2024, 1, 2), "second")
                .close();
        connection = Queries.connect(folder);
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date BETWEEN DATE '2024-01-02' AND DATE '2024-01-03'",
                "date >= '2024-01-02' AND date < '2024.01.04'",
                "'2024-01-01' < date AND NOT date > '2024-01-03'",
                "date IN ('2024-01-02', '2024-01-03', NULL)",
                "date = '2024-01-02' OR date = '2024-01-03'",
                "date = '2024-01-02' OR date = '2024-01-03' OR \"date\" IS NULL",
                "(date = '2024-01-02' AND size > 0) OR (date = '2024-01-03' AND sym <> 'KEN')",
                "date > TIMESTAMP '2024-01-01 12:00:00' AND date <= DATE '2024-01-01' + INTERVAL '2' DAY",
                "CAST(date AS TIMESTAMP) BETWEEN '2024-01-02 00:00:00' AND '2024-01-03 23:59:59'"
            })
    void conditionsOnTheDatePrunePartitions(String condition) throws IOException, SQLException {
        String sql = "SELECT sum(size) FROM trade WHERE " + condition;
        destroySizes("trade", 1, 4, 5);

        assertThat(rows(sql)).containsExactly("55");
        assertThat(plan(sql)).contains("pushed date in").contains("2 of 6 partitions");
    }

    @Test
    void destroyedPartitionFailsAQueryThatNeedsIt() throws IOException {
        destroySizes("trade", 4);

        assertThatThrownBy(() -> rows("SELECT sum(size) FROM trade")).hasMessageContaining("2024.01.04");
    }

    @Test
    void eachRunOfAPreparedStatementPrunesByItsOwnParameters() throws IOException, SQLException {
        destroySizes("trade", 1, 4, 5);

        try (PreparedStatement statement =
                connection.prepareStatement("SELECT sum(size) FROM trade WHERE date = ? OR date IN (?)")) {
            statement.setObject(1, LocalDate.of(2024, 1, 2));
            statement.setString(2, "2024.01.03");
            assertThat(Queries.rows(statement.executeQuery())).containsExactly("55");
            statement.setNull(1, Types.DATE);
            assertThat(Queries.rows(statement.executeQuery())).containsExactly("33");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            SELECT sum(size) FROM trade WHERE extract(day FROM date) = 2 # 22
            SELECT total FROM (SELECT date, sum(size) AS total FROM trade GROUP BY date) WHERE date = '2024-01-02' # 22
            SELECT max(run) FROM (SELECT date, sum(size) OVER (PARTITION BY date) AS run FROM trade) WHERE date = '2024-01-02' # 22
            SELECT sum(size) FROM (SELECT * FROM trade UNION ALL SELECT * FROM quote) WHERE date = '2024-01-02' # 222
            SELECT sum(t.size + q.size) FROM trade t JOIN quote q USING (date, sym) WHERE q.date = '2024-01-02' # 202
            SELECT sum(t.size), sum(q.size) FROM trade t LEFT JOIN quote q ON t.date = q.date AND t.sym = q.sym WHERE t.date = '2024-01-02' # 22|200
            SELECT sum(t.size + q.size) FROM trade t FULL JOIN quote q ON t.date = q.date AND t.sym = q.sym WHERE q.date = '2024-01-02' # 202
            SELECT sum(t.size + q.size) FROM trade t ASOF JOIN quote q MATCH_CONDITION t.time >= q.time ON t.date = q.date AND t.sym = q.sym WHERE t.date = '2024-01-02' # 202
            SELECT size FROM trade ORDER BY date DESC, size DESC LIMIT 1 OFFSET 1 # 6
            SELECT size + 1 FROM trade WHERE date > '2024-01-01' AND sym = 'COL' ORDER BY date, size LIMIT 1 # 21
            SELECT q.size FROM (SELECT * FROM trade WHERE date > '2024-01-01') t LEFT JOIN quote q ON t.date = q.date AND t.sym = q.sym LIMIT 1 # 200
            SELECT q.size FROM (SELECT * FROM trade WHERE date > '2024-01-01') t ASOF LEFT JOIN quote q ON t.date = q.date AND t.sym = q.sym AND t.time >= q.time LIMIT 1 # 200
            SELECT sum(size) FROM trade JOIN holidays ON date = day # 22
            SELECT sum(size) FROM trade WHERE date IN (SELECT day FROM holidays) # 22
            SELECT sum(size) FROM trade WHERE date = (SELECT max(date) FROM trade) # 66
            SELECT sum(size) FROM trade WHERE date > (SELECT max(date) - 1 FROM trade) # 66
            """)
    void pruningReachesThroughOtherOperators(String sql, String answer) throws IOException, SQLException {
        destroySizes("trade", 1, 3, 4, 5);
        destroySizes("quote", 1, 3, 4, 5);

        assertThat(rows(sql)).containsExactly(answer);
    }

    @Test
    void countsAndDatesNeedOnlyRowCounts() throws IOException, SQLException {
        // The row count comes from the headers of the first and the last column.
        destroy("2024.01.01/trade/time");

        assertThat(rows("SELECT count(*) FROM trade")).containsExactly("12");
        assertThat(rows("SELECT count(*) FROM trade WHERE date > '2030-01-01'")).containsExactly("0");
        assertThat(rows("SELECT date, count(*) FROM trade WHERE date < '2024-01-03' GROUP BY date"))
                .containsExactly("2024-01-01|2", "2024-01-02|2");
        assertThat(rows("SELECT DISTINCT date FROM trade")).hasSize(DAYS);
        assertThat(rows("SELECT count(DISTINCT date), count(date), count(*) FROM trade"))
                .containsExactly("6|12|12");
        assertThat(plan("SELECT count(*) FROM trade")).contains("row counts only");
        assertThat(plan("SELECT DISTINCT date FROM trade")).contains("row counts only");
    }

    @Test
    void extremesOfTheDateLookOnlyAtTheEndsAndSkipEmptyPartitions() throws IOException, SQLException {
        new QWriter(folder)
                .partition("2024.01.07", "trade", "sym symbol parted", "time long", "size long")
                .close();
        destroy("2024.01.03/trade/sym");

        assertThat(rows("SELECT min(date), max(date) FROM trade")).containsExactly("2024-01-01|2024-01-06");
        assertThat(rows("SELECT max(date) FROM trade WHERE date < '2024-01-06'"))
                .containsExactly("2024-01-05");
        assertThatThrownBy(() -> rows("SELECT count(*) FROM trade")).hasMessageContaining("2024.01.03");
    }

    @ParameterizedTest
    @ValueSource(strings = {"WHERE 1 = 0", "WHERE size = NULL", "WHERE size > 5 AND size < 3", "ORDER BY size LIMIT 0"})
    void queryThatCanGiveNoRowsHasNoScan(String clause) throws SQLException {
        assertThat(rows("SELECT * FROM trade " + clause)).isEmpty();
        assertThat(plan("SELECT * FROM trade " + clause)).doesNotContain("Scan");
    }

    @Test
    void limitStopsAtItsLastRow() throws IOException, SQLException {
        destroySizes("trade", 3, 4, 5);

        assertThat(rows("SELECT size + 1 FROM trade LIMIT 2 OFFSET 1")).containsExactly("11", "3");
    }

    @Test
    void scanNamesOnlyTheColumnsInUseAndTheAttributeThatServesIt() throws SQLException {
        assertThat(plan("SELECT size FROM (SELECT *, time + 1 AS later FROM trade) WHERE sym IN ('BRA', 'KEN')"))
                .contains("columns sym, size pushed sym in [BRA, KEN]")
                .contains("lookup in");
    }

    @Test
    void hyperBlocksAreSkippedByTheirBoundsUnlessCollated(@TempDir Path other) throws SQLException {
        Path file = other.resolve("orders.hyper");
        try (HyperWriter extract = new HyperWriter(file)) {
            HyperTableWriter orders = extract.table("orders", "id int", "plain text", "region text collate en_US_CI");
            for (int id = 0; id <= HyperTableWriter.BLOCK_ROWS; id++) {
                String region = id < HyperTableWriter.BLOCK_ROWS ? "East" : "West";
                orders.row(id, region, region);
            }
        }

        try (Connection hyper = Queries.connect(file)) {
            for (String condition : List.of("id > 131071", "id >= 1.310715e5", "plain LIKE 'W%'", "region = 'west'")) {
                String sql = "SELECT id FROM orders WHERE " + condition;
                assertThat(Queries.rows(hyper, sql)).containsExactly("131072");
                assertThat(String.join("\n", Queries.rows(hyper, "EXPLAIN " + sql)))
                        .contains(condition.startsWith("region") ? "2 of 2 blocks" : "1 of 2 blocks");
            }
        }
    }

    @Test
    void aTopNOverWideBlocksFindsItsKeysFirst(@TempDir Path other) throws SQLException {
        Path file = other.resolve("notes.hyper");
        try (HyperWriter extract = new HyperWriter(file)) {
            HyperTableWriter notes = extract.table("notes", "id int", "score int", "note text");
            for (int id = 0; id < 2 * HyperTableWriter.BLOCK_ROWS; id++) {
                notes.row(id, id % 100_000 == 7 ? null : id % 1000, "note " + id + " ".repeat(100));
            }
        }

        try (Connection hyper = Queries.connect(file)) {
            assertThat(firstNotes(hyper, "id DESC LIMIT 2")).containsExactly("note 262143", "note 262142");
            assertThat(firstNotes(hyper, "score DESC LIMIT 5"))
                    .containsExactly("note 7", "note 100007", "note 200007", "note 999", "note 1999");
            assertThat(firstNotes(hyper, "score, id DESC LIMIT 2 OFFSET 1"))
                    .containsExactly("note 261000", "note 260000");
        }
    }

    private static List<String> firstNotes(Connection hyper, String order) throws SQLException {
        String sql = "SELECT trim(note) FROM (SELECT * FROM notes ORDER BY " + order + ") t";
        assertThat(Queries.rows(hyper, "EXPLAIN " + sql)).anyMatch(line -> line.contains("Join SEMI"));
        return Queries.rows(hyper, sql);
    }

    @Test
    void sqlite1EqualityUsesAnIndex(@TempDir Path other) throws SQLException {
        try (Sqlite1Writer shop = new Sqlite1Writer(other)) {
            shop.table("items", "id int", "name text")
                    .index("by_name", "name")
                    .rows(IntStream.range(0, 1000)
                            .mapToObj(id -> List.of(id, "item" + id))
                            .toList());
        }

        try (Connection shop = Queries.connect(other)) {
            String sql = "SELECT id FROM items WHERE name = 'item7'";
            assertThat(Queries.rows(shop, sql)).containsExactly("7");
            assertThat(Queries.rows(shop, "EXPLAIN " + sql)).anyMatch(line -> line.contains("index by_name"));
        }
    }

    @Test
    void theFiltersOfAllReadersOfAWithQueryPruneItsScan() throws IOException, SQLException {
        String sql =
                "WITH d AS (SELECT date, sum(size) AS n FROM trade GROUP BY date) SELECT a.n + b.n FROM d a, d b WHERE a.date = '2024-01-02' AND b.date = '2024-01-03'";
        destroySizes("trade", 1, 4, 5);

        assertThat(plan(sql)).contains("With d", "2 of 6 partitions");
        assertThat(rows(sql)).containsExactly("55");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " AND o.time - q.time <= 3", " AND abs(o.time - q.time) < 3", " AND q.size > o.time"})
    void theLeftKeysOfAnAsofJoinPruneItsRightSide(String further) throws IOException, SQLException {
        destroySizes("quote", 1, 3, 4, 6);

        assertThat(rows(
                        "SELECT q.size FROM (VALUES (DATE '2024-01-05', 6), (DATE '2024-01-02', 5)) o(day, time) ASOF JOIN quote q ON o.day = q.date AND o.time >= q.time"
                                + further))
                .containsExactly("500", "200");
    }

    @Test
    void aRangeOfDatePlusTimeFindsATimeThatIsPastItsOwnDay() throws SQLException {
        QWriter market = new QWriter(folder);
        for (int day = 1; day <= DAYS; day++) {
            // The first day's second row is at ten on the third.
            market.partition("2024.01.0" + day, "fill", "time timespan", "size long")
                    .row(Duration.ofHours(10).toNanos(), day)
                    .row(Duration.ofHours(day == 1 ? 58 : 20).toNanos(), 10 * day)
                    .close();
        }

        assertThat(rows("SELECT size FROM fill WHERE  date + time BETWEEN '2024-01-03 09:00' AND '2024-01-03 11:00'"))
                .containsExactly("10", "3");
    }

    @Test
    void aRangeOfTimestampsFindsOneThatIsOutsideItsOwnDay() throws SQLException {
        QWriter market = new QWriter(folder);
        for (int day = 1; day <= DAYS; day++) {
            // The first day's second row is on the third, and the second day's has no time.
            market.partition("2000.01.0" + day, "fill", "time timestamp", "size long")
                    .row(Duration.ofDays(day - 1).plusHours(10).toNanos(), day)
                    .row(
                            day == 2
                                    ? Long.MIN_VALUE
                                    : Duration.ofDays(day == 1 ? 2 : day - 1)
                                            .plusHours(20)
                                            .toNanos(),
                            10 * day)
                    .close();
        }

        assertThat(rows("SELECT size FROM fill WHERE time BETWEEN '2000-01-03 20:00' AND '2000-01-03 21:00'"))
                .containsExactly("10", "30");
        assertThat(rows("SELECT size FROM fill WHERE time < '2000-01-01 11:00' OR time IS NULL"))
                .containsExactly("1", "20");
    }

    private void destroySizes(String table, int... days) throws IOException {
        for (int day : days) {
            destroy("2024.01.0" + day + "/" + table + "/size");
        }
    }

    private void destroy(String file) throws IOException {
        Files.write(folder.resolve(file), new byte[3]);
    }

    private List<String> rows(String sql) throws SQLException {
        return Queries.rows(connection, sql);
    }

    private String plan(String sql) throws SQLException {
        return String.join("\n", rows("EXPLAIN " + sql));
    }
}
