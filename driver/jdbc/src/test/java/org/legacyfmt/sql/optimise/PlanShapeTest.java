package org.legacyfmt.sql.optimise;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperWriter;

/** The shapes that keep large queries quick, and the moves that would change an answer or raise a needless error. */
class PlanShapeTest {
    private static final int SALES = 40_000;

    private static Connection connection;

    @BeforeAll
    static void connect(@TempDir Path folder) throws SQLException {
        Path file = folder.resolve("shop.hyper");
        try (HyperWriter shop = new HyperWriter(file)) {
            shop.table("sales", "id int", "product int", "store int", "bags int")
                    .rows(numbered(SALES, 200, 20, 7));
            shop.table("products", "id int", "kind int").rows(numbered(200, 10));
            shop.table("stores", "id int", "region int").rows(numbered(20, 4));
            shop.table("kinds", "id int", "name text").row(1, "number").row(2, "word");
            shop.table("settings", "kind int", "content text")
                    .row(1, "7")
                    .row(1, "3")
                    .row(2, "dark");
            shop.table("zeros", "x double").row(0.0).row(-0.0);
        }
        connection = Queries.connect(file);
    }

    @AfterAll
    static void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void tablesListedInAnyOrderAreJoinedOnKeysWithTheLargestStreamed() throws SQLException {
        List<String> plan = plan("SELECT sum(bags) FROM stores s, products p, sales"
                + " WHERE s.id = store AND p.id = product AND kind = 3 AND region = 1");

        assertThat(joins(plan)).hasSize(2).allMatch(join -> join.startsWith("Join INNER on"));
        assertThat(joins(plan("SELECT bags FROM stores s JOIN sales ON s.id = store")))
                .singleElement()
                .asString()
                .endsWith("holding the left");
        assertThat(joins(plan("SELECT bags FROM sales JOIN stores s ON s.id = store")))
                .singleElement()
                .asString()
                .endsWith("holding the right");
    }

    @Test
    void sixtyTablesJoinWithoutACrossProduct() throws SQLException {
        List<Integer> order = new ArrayList<>(IntStream.range(0, 60).boxed().toList());
        Collections.shuffle(order, new Random(1));
        String sql = order.stream().map(i -> "stores s" + i).collect(joining(", ", "SELECT count(*) FROM ", " WHERE "))
                + IntStream.range(1, 60)
                        .mapToObj(i -> "s" + i + ".region = s" + (i - 1) + ".id")
                        .collect(joining(" AND "));

        assertThat(joins(plan(sql))).hasSize(59).allMatch(join -> join.startsWith("Join INNER on"));
        assertThat(rows(sql)).containsExactly("20");
    }

    @Test
    void orGivesUpItsSharedKeyAndAConditionForEachTable() throws SQLException {
        List<String> plan = plan("SELECT sum(bags) FROM sales, products p"
                + " WHERE (p.id = product AND kind = 1 AND bags = 2) OR (p.id = product AND kind = 3 AND bags = 4)");

        assertThat(joins(plan)).singleElement().asString().startsWith("Join INNER on");
        assertThat(plan).anyMatch(line -> line.contains("kind in [1, 3]"));
        assertThat(plan).anyMatch(line -> line.contains("bags in [2, 4]"));
    }

    @Test
    void longOrOfPairsIsPrecededByASetForEachColumn() throws SQLException {
        String sql = IntStream.range(0, 3000)
                .mapToObj(id -> "(id = " + 2 * id + " AND store = " + id % 20 + ")")
                .collect(joining(" OR ", "SELECT count(*) FROM sales WHERE ", ""));

        assertThat(plan(sql)).anyMatch(line -> line.startsWith("Filter (IN("));
        assertThat(rows(sql)).containsExactly("150");
    }

    @Test
    void outerJoinBecomesInnerOnlyIfItsNullsAreRejected() throws SQLException {
        String sql = "SELECT bags FROM sales LEFT JOIN products p ON p.id = product WHERE ";

        assertThat(joins(plan(sql + "kind > bags"))).allMatch(join -> join.startsWith("Join INNER"));
        assertThat(joins(plan(sql + "coalesce(kind, 9) > bags"))).allMatch(join -> join.startsWith("Join LEFT"));
    }

    @Test
    void fewOuterRowsAreHeldSoThatTheirKeysNarrowACorrelatedAggregate() throws SQLException {
        assertThat(joins(plan("SELECT (SELECT sum(bags) FROM sales WHERE product = p.id) FROM products p")))
                .singleElement()
                .asString()
                .startsWith("Join LEFT on")
                .endsWith("holding the left");
    }

    @Test
    void limitAboveASortKeepsOnlyTheTop() throws SQLException {
        assertThat(plan("SELECT id + 1 FROM (SELECT * FROM sales ORDER BY bags LIMIT 9) LIMIT 3 OFFSET 2"))
                .anyMatch(line -> line.matches("Sort .* top 5"));
    }

    @Test
    void countingRowsDoesNotSortThem() throws SQLException {
        assertThat(plan("SELECT count(*) FROM (SELECT * FROM sales ORDER BY bags)"))
                .noneMatch(line -> line.startsWith("Sort"));
    }

    @Test
    void cheapConditionsGoFirstButNotOnesThatCanFail() throws SQLException {
        assertThat(plan("SELECT 1 FROM settings WHERE content LIKE '%a%' AND kind = 2"))
                .anyMatch(line -> line.matches("Filter .*= 2.*like.*"));
        assertThat(rows("SELECT content FROM settings WHERE content NOT LIKE '%a%' AND CAST(content AS INTEGER) = 7"))
                .containsExactly("7");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "settings JOIN kinds ON id = kind WHERE name = 'number' AND CAST(content AS INTEGER) > 5",
                "settings WHERE kind IN (SELECT id FROM kinds WHERE name = 'number') AND CAST(content AS INTEGER) > 5",
                "(SELECT content FROM settings GROUP BY content HAVING min(kind) = 1) WHERE CAST(content AS INTEGER) > 5",
                "settings LEFT JOIN stores ON kind = 1 AND CAST(content AS INTEGER) = id WHERE id > 5"
            })
    void castSeesOnlyTheRowsThatEarlierConditionsLeave(String from) throws SQLException {
        assertThat(rows("SELECT content FROM " + from)).containsExactly("7");
    }

    @Test
    void castStillFailsOnARowThatReachesIt() {
        assertThatThrownBy(() ->
                        rows("SELECT content FROM settings JOIN kinds ON id = kind WHERE CAST(content AS INTEGER) > 5"))
                .hasMessageContaining("dark");
    }

    @Test
    void conditionThatTellsEqualKeysApartStaysAboveTheGrouping() throws SQLException {
        assertThat(rows("SELECT count(*) FROM zeros GROUP BY x HAVING 1 / x > 0"))
                .containsExactly("2");
    }

    @Test
    void randomValueIsDrawnOnceForEachRow() throws SQLException {
        assertThat(rows("SELECT max(r) < 0.5, max(r - r) FROM (SELECT random() AS r FROM sales) WHERE r < 0.5"))
                .containsExactly("true|0.0");
    }

    @Test
    void projectionsThatEachDoubleTheLastAreNotMultipliedOut() throws SQLException {
        String sql = "SELECT CAST(id AS DOUBLE) AS x FROM kinds";
        for (int level = 0; level < 40; level++) {
            sql = "SELECT x + x AS x FROM (" + sql + ") WHERE x > 0";
        }

        assertThat(rows("SELECT CAST(min(x) AS BIGINT) FROM (" + sql + ")")).containsExactly(String.valueOf(1L << 40));
    }

    @Test
    void aWithQueryIsInlinedUnlessItIsCostlyToRepeatOrVolatile() throws SQLException {
        String totals = "(SELECT store, sum(bags) AS n FROM sales GROUP BY store) ";
        String twice = "SELECT * FROM w a JOIN w b USING (store)";

        assertThat(plan("WITH w AS " + totals + "SELECT * FROM w")).doesNotContain("With w");
        assertThat(plan("WITH w AS (SELECT * FROM sales) " + twice)).doesNotContain("With w");
        assertThat(plan("WITH w AS NOT MATERIALIZED " + totals + twice)).doesNotContain("With w");
        assertThat(plan("WITH w AS " + totals + twice))
                .contains("With w")
                .filteredOn(line -> line.startsWith("Scan"))
                .hasSize(1);
        assertThat(plan("WITH w AS MATERIALIZED (SELECT * FROM sales) SELECT bags FROM w"))
                .contains("With w")
                .anyMatch(line -> line.startsWith("Scan") && line.contains("columns bags:"));
        assertThat(plan("WITH w AS NOT MATERIALIZED (SELECT store, random() FROM sales) " + twice))
                .contains("With w");
    }

    @Test
    void chainedWithQueriesThatEachUseTheLastTwiceStaySmall() throws SQLException {
        for (String hint : List.of("", "NOT MATERIALIZED")) {
            String sql = IntStream.rangeClosed(1, 30)
                    .mapToObj(i ->
                            ", w%d AS %s (SELECT a.id + 1 AS id FROM w%d a JOIN w%3$d b ON a.id = b.id WHERE a.id > %d)"
                                    .formatted(i, hint, i - 1, -i))
                    .collect(joining(
                            "", "WITH w0 AS (SELECT id FROM stores)", " SELECT count(*) FROM w30 WHERE id < 35"));

            assertThat(plan(sql)).hasSizeLessThan(3000);
            assertThat(rows(sql)).containsExactly("5");
        }
    }

    @Test
    void anAggregateOverABandAroundEachOuterRowIsAJoinUnlessTheRowsAreFew() throws SQLException {
        String band = " FROM sales s WHERE s.store = p.kind AND s.id BETWEEN NULLIF(p.id, 7) - 25 AND p.id - 10)";
        String sql = "SELECT p.id, (SELECT count(*)" + band + ", (SELECT string_agg(s.id || '/' || p.id, ',')" + band
                + " FROM products p";

        assertThat(plan(sql)).noneMatch(line -> line.startsWith("Correlate"));
        assertThat(plan(sql + " LIMIT 60")).anyMatch(line -> line.startsWith("Correlate"));
        assertThat(rows(sql)).hasSize(200).containsAll(rows(sql + " LIMIT 60"));
    }

    @Test
    void groupingSetsScanOnce() throws SQLException {
        assertThat(plan("SELECT store, bags, count(*) FROM sales GROUP BY CUBE (store, bags, product)"))
                .filteredOn(line -> line.startsWith("Scan"))
                .hasSize(1);
    }

    @Test
    void anUnnestedColumnCanBeAJoinKey() throws SQLException {
        for (String tables : List.of("stores s, products p", "products p, stores s")) {
            String sql = "SELECT count(*), sum(p.id) FROM " + tables + ", unnest(ARRAY[s.id, 100]) u(x) WHERE x = p.id";

            assertThat(joins(plan(sql))).singleElement().asString().startsWith("Join INNER on");
            assertThat(rows("SELECT n + total FROM (" + sql + ") t(n, total)")).containsExactly("2230");
        }
    }

    @Test
    void theFirstFewOfACollatedSortAreThoseOfTheWholeSort() throws SQLException {
        for (String direction : List.of("", " DESC")) {
            String sql =
                    "SELECT id FROM sales ORDER BY (CASE WHEN id % 2 = 0 THEN 'a' ELSE 'A' END || NULLIF(id % 9000, 5)) COLLATE \"en_US_CI\""
                            + direction;

            assertThat(plan(sql + " LIMIT 11")).anyMatch(line -> line.contains("may be in top 11"));
            assertThat(rows(sql + " LIMIT 11")).isEqualTo(rows(sql).subList(0, 11));
        }
    }

    /** Each row is its number, and then that number modulo each divisor. */
    private static List<List<Integer>> numbered(int count, int... divisors) {
        return IntStream.range(0, count)
                .mapToObj(id -> IntStream.concat(
                                IntStream.of(id), IntStream.of(divisors).map(divisor -> id % divisor))
                        .boxed()
                        .toList())
                .toList();
    }

    private static List<String> joins(List<String> plan) {
        List<String> joins =
                plan.stream().filter(line -> line.startsWith("Join")).toList();
        assertThat(joins).isNotEmpty();
        return joins;
    }

    private static List<String> plan(String sql) throws SQLException {
        return rows("EXPLAIN " + sql).stream().map(String::strip).toList();
    }

    private static List<String> rows(String sql) throws SQLException {
        return Queries.rows(connection, sql);
    }
}
