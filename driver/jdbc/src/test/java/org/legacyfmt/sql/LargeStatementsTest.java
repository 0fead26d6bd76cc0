package org.legacyfmt.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;

import com.google.common.collect.Iterables;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.legacyfmt.testing.Queries;

/** Statements as tools generate them work, and those that would explode are refused. */
class LargeStatementsTest {
    private static Connection connection;

    @BeforeAll
    static void connect() throws SQLException {
        connection = Queries.connect("demo");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void thousandsOfAlternatives() throws SQLException {
        assertThat(value("SELECT count(*) FROM products WHERE " + repeat(3000, i -> "id = " + 2 * i, " OR ")))
                .isEqualTo("6");
        assertThat(value("SELECT count(*) FROM products WHERE id IN (" + repeat(20_000, i -> "" + 3 * i, ", ") + ")"))
                .isEqualTo("4");
        assertThat(value("SELECT count(*) FROM products WHERE (id, origin) IN ("
                        + repeat(1000, i -> "(" + i + ", 'BRA')", ", ") + ")"))
                .isEqualTo("2");
    }

    @Test
    void thousandsOfRowsAndColumns() throws SQLException {
        assertThat(value("SELECT sum(n) FROM (VALUES " + repeat(2000, i -> "(" + i + ")", ", ") + ") t(n)"))
                .isEqualTo("1999000");
        assertThat(value("SELECT count(*) FROM (" + repeat(1000, i -> "SELECT " + i, " UNION ALL ") + ") t"))
                .isEqualTo("1000");
        assertThat(value("SELECT c3999 FROM (SELECT " + repeat(4000, i -> "id + " + i + " AS c" + i, ", ")
                        + " FROM products) t WHERE c0 = 1"))
                .isEqualTo("4000");
    }

    @Test
    void deepNesting() throws SQLException {
        assertThat(value(nest(90, "SELECT 0 AS n", "SELECT n + 1 AS n FROM (%s) t")))
                .isEqualTo("90");
        assertThat(value("SELECT " + repeat(400, i -> "id", " + ") + " FROM products WHERE id = 2"))
                .isEqualTo("800");
    }

    @Test
    void statementsPastALimitAreRefused() {
        assertTooComplex("SELECT '" + "x".repeat(1_000_000) + "'", "longer than 1000000 characters");
        assertTooComplex("SELECT " + nest(101, "1", "(%s)"), "nested more than 100 deep");
        assertTooComplex("SELECT " + repeat(600, i -> "id", " + ") + " FROM products", "more than 500 deep");
        assertTooComplex(
                "SELECT count(*) FROM products GROUP BY CUBE(" + repeat(13, i -> "id + " + i, ", ") + ")",
                "4096 grouping sets");
        assertTooComplex(
                "SELECT count(*) FROM products GROUP BY " + repeat(20, i -> "ROLLUP(id + " + i + ")", ", "),
                "4096 grouping sets");
    }

    @Test
    void shortStatementsThatExpandExponentiallyAreRefused() {
        assertTooComplex("SELECT " + nest(40, "id", "nullif(%s, 1)") + " FROM products", "terms");
        assertTooComplex(
                "SELECT id AS a0, " + repeat(50, i -> "a%d + a%<d AS a%d".formatted(i, i + 1), ", ") + " FROM products",
                "terms");
        assertTooComplex(
                "SELECT (WITH c0 AS (SELECT id), "
                        + repeat(40, i -> "c%d AS (SELECT 1 FROM c%d x, c%<d y)".formatted(i + 1, i), ", ")
                        + " SELECT * FROM c40) FROM products",
                "10000 tables and queries");
    }

    @Test
    void nestedSubqueriesDoNotMultiplyWithoutBound() throws SQLException {
        assertTooComplex(nest(40, "SELECT true", "SELECT true IN (%s)"), "operators");
        assertThat(value("SELECT a FROM (VALUES (1)) t(x), LATERAL ("
                        + nest(40, "SELECT t.x AS a", "SELECT a + a AS a FROM (%s) u") + ") s"))
                .isEqualTo(Long.toString(1L << 40));
    }

    @Test
    void eachWithQueryOfAChainRunsOnce() throws SQLException {
        assertThat(value("WITH c0 AS (SELECT 1 AS n), "
                        + repeat(40, i -> "c%d AS (SELECT x.n + y.n AS n FROM c%d x, c%<d y)".formatted(i + 1, i), ", ")
                        + " SELECT n FROM c40"))
                .isEqualTo(Long.toString(1L << 40));
    }

    @Test
    void longChainsOfPatternsAndRanges() throws SQLException {
        String count = "SELECT count(*) FROM products WHERE ";
        assertThat(value(count + repeat(5000, i -> "id::text LIKE '" + 2 * i + "'", " OR ")))
                .isEqualTo("6");
        assertThat(value(count + repeat(5000, i -> "id BETWEEN %d AND %<d AND id > 3".formatted(3 * i), " OR ")))
                .isEqualTo("3");
        assertThat(value(count + repeat(5000, i -> "id NOT BETWEEN %d AND %<d".formatted(4 * i), " AND ")))
                .isEqualTo("9");
        assertThat(value(
                        "SELECT " + repeat(20, i -> "CASE WHEN false OR 1 = " + i + " THEN true ELSE false END", " OR ")
                                + " hit WHERE " + repeat(20, i -> "1 IS DISTINCT FROM 2", " AND ")))
                .isEqualTo("true");
        assertTooComplex("SELECT " + repeat(200, i -> "'a'", " LIKE "), "more than 100 operators");
    }

    private static void assertTooComplex(String sql, String cause) {
        assertFails("54001", () -> value(sql)).hasMessageContaining(cause);
    }

    private static String value(String sql) throws SQLException {
        return Iterables.getOnlyElement(Queries.rows(connection, sql));
    }

    private static String repeat(int times, IntFunction<String> part, String separator) {
        return IntStream.range(0, times).mapToObj(part).collect(Collectors.joining(separator));
    }

    private static String nest(int depth, String innermost, String around) {
        return depth == 0 ? innermost : around.replace("%s", nest(depth - 1, innermost, around));
    }
}
