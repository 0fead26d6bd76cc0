package org.legacyfmt.stress;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.testing.Queries;

/** Huge statements and values in a 256 MB heap. The JVM exits if that fills, and the time limit catches a hang. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SqlLimitsIT {
    private static final String COUNT = "SELECT count(*) FROM orders WHERE ";

    static Stream<Arguments> large() {
        return Stream.of(
                argumentSet("IN list", COUNT + "bags IN (" + list(100_000, ",", Integer::toString) + ")", "2000"),
                argumentSet("LIKEs", COUNT + list(20_000, " OR ", i -> "region LIKE '%" + i + "%'"), "0"),
                argumentSet("BETWEENs", COUNT + list(20_000, " OR ", i -> "bags BETWEEN -" + i + " AND -1"), "0"),
                argumentSet(
                        "chained WITH",
                        "WITH t0 AS (SELECT 0 AS x)"
                                + list(500, "", i -> ", t" + i + " AS (SELECT x + 1 AS x FROM t" + (i - 1) + ")")
                                + " FROM t500",
                        "500"),
                argumentSet("ORs", COUNT + list(2000, " OR ", i -> "order_id = -" + i), "0"),
                argumentSet(
                        "VALUES",
                        "SELECT count(*) FROM (VALUES " + list(20_000, ",", i -> "(" + i + ",'a')") + ") v",
                        "20000"),
                argumentSet(
                        "CASE",
                        "SELECT CASE 4999 " + list(5000, " ", i -> "WHEN " + i + " THEN -" + i) + " END",
                        "-4999"),
                argumentSet(
                        "unions",
                        "SELECT count(*) FROM (" + list(500, " UNION ALL ", i -> "SELECT id FROM products") + ") u",
                        "6000"),
                argumentSet(
                        "joins",
                        "SELECT count(*) FROM products p "
                                + list(60, " ", i -> "JOIN products p" + i + " ON p" + i + ".id = p.id"),
                        "12"),
                argumentSet(
                        "columns",
                        "SELECT c5000 FROM (SELECT " + list(5000, ",", i -> i + " AS c" + i) + ") w",
                        "5000"),
                argumentSet("cross products", "SELECT 1 FROM " + list(200, ",", i -> "orders t" + i) + " LIMIT 1", "1"),
                argumentSet("sub-queries", "SELECT * FROM (".repeat(90) + "SELECT 1" + ") t".repeat(90), "1"),
                argumentSet("literal", "SELECT length('" + "x".repeat(900_000) + "')", "900000"));
    }

    static Stream<Arguments> tooLarge() {
        String doubling = list(40, "", i -> ", t" + i + " AS (SELECT a.x FROM t" + (i - 1) + " a, t" + (i - 1) + " b)");
        return Stream.of(
                argumentSet("length", "SELECT '" + "x".repeat(20_000_000) + "'"),
                argumentSet("brackets", "SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000)),
                argumentSet("sum", "SELECT " + "1+".repeat(120_000) + "1"),
                argumentSet("NOTs", "SELECT " + "NOT ".repeat(100_000) + "true"),
                argumentSet("tokens", "SELECT " + "1,".repeat(450_000) + "1"),
                argumentSet("columns", "SELECT " + "1,".repeat(120_000) + "1"),
                argumentSet("nested sums", "SELECT " + list(6, ",", i -> "bags+".repeat(19_000) + i) + " FROM orders"),
                argumentSet("stars", "SELECT " + "*,".repeat(120_000) + "* FROM orders"),
                argumentSet("doubling stars", "SELECT *, * FROM (".repeat(40) + "SELECT 1" + ") t".repeat(40)),
                argumentSet("tables", "SELECT 1 FROM " + list(50_000, ",", i -> "orders t" + i)),
                argumentSet(
                        "doubling correlated WITH",
                        "SELECT (WITH t0 AS (SELECT id AS x)" + doubling + " SELECT * FROM t40) FROM products"),
                argumentSet("CUBE", "SELECT 1 FROM orders GROUP BY CUBE (" + list(30, ",", i -> "bags + " + i) + ")"),
                argumentSet("CUBEs", "SELECT 1 FROM orders GROUP BY " + list(30, ",", i -> "CUBE (bags + " + i + ")")),
                argumentSet("text", "SELECT repeat('x', 2000000000)"),
                argumentSet("array", "SELECT range(1, 2000000000)"),
                argumentSet("series", "SELECT generate_series(1, 3000000000)"),
                argumentSet(
                        "doubling text",
                        "WITH RECURSIVE r(s) AS (SELECT 'x' UNION ALL SELECT s || s FROM r) SELECT max(length(s)) FROM r"),
                argumentSet("string_agg", "SELECT string_agg(repeat(a.region, 20), ',') FROM orders a, orders b"),
                argumentSet("array_agg", "SELECT array_agg(repeat(a.region, 20)) FROM orders a, orders b"),
                argumentSet(
                        "endless UNION",
                        "WITH RECURSIVE r(n) AS (SELECT order_id FROM orders UNION SELECT n + 2000 FROM r) SELECT count(*) FROM r"));
    }

    @ParameterizedTest(name = "{argumentSetName}")
    @MethodSource("large")
    void whatToolsGenerateIsAnswered(String sql, String answer) throws SQLException {
        try (Connection connection = Queries.connect("demo")) {
            assertThat(Queries.rows(connection, sql)).containsExactly(answer);
        }
    }

    @ParameterizedTest(name = "{argumentSetName}")
    @MethodSource("tooLarge")
    void whatPassesALimitIsRefused(String sql) throws SQLException {
        try (Connection connection = Queries.connect("demo")) {
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> Queries.rows(connection, sql))
                    .satisfies(
                            e -> assertThat(e.getSQLState()).as(e.getMessage()).matches("54...|53200"));
            assertThat(Queries.rows(connection, "SELECT count(*) FROM orders")).containsExactly("2000");
        }
    }

    /** Joins the items numbered from 1. */
    private static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(separator));
    }
}
