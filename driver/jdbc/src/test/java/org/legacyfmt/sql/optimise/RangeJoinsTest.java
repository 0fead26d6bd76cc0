package org.legacyfmt.sql.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperWriter;

/** A condition that a range index serves gives the rows that it gives when a CASE hides it, in the same order. */
class RangeJoinsTest {
    private static final String ROWS = """
(SELECT n, n %% 2 AS k, v AS i, v * 0.25 AS d, v / 4e0 AS f, 'text of ' || (100 + v) AS s, DATE '2024-01-01' + v AS day,
TIMESTAMP '2024-01-01' + v * INTERVAL '1' SECOND AS t, 9223372036854775807 - v AS big
FROM (SELECT n, CAST(NULLIF(n * %d %% 41, 9) AS INTEGER) AS v FROM generate_series(1, %d) g(n)) numbers)""";

    private static final String LEFT = ROWS.formatted(7, 50) + " a";
    private static final String RIGHT = ROWS.formatted(11, 60) + " b";

    private static Path file;

    @BeforeAll
    static void writeDatabase(@TempDir Path folder) {
        file = folder.resolve("any.hyper");
        try (HyperWriter writer = new HyperWriter(file)) {
            writer.table("unused", "id int").row(1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "b.i BETWEEN a.i - 3 AND a.i",
                "a.i BETWEEN b.i AND b.i + b.n % 9",
                "a.i - b.i < 2",
                "b.i - a.i >= -2 AND a.i >= b.i",
                "abs(a.i - b.i) <= 1",
                "abs(a.i - b.i) > 30",
                "abs(b.d - a.i) < 0.6",
                "a.d - b.d <= 0.3",
                "a.f - b.f < 0.5 AND a.f > b.f",
                "a.s <= b.s AND a.i + 4 > b.i",
                "a.day - b.day BETWEEN 1 AND 2",
                "a.t - b.t <= INTERVAL '1.5' SECOND",
                "abs(a.t - b.t) < INTERVAL '2' SECOND",
                "b.t > a.t - INTERVAL '2' SECOND",
                "a.big - b.big BETWEEN -2 AND 2",
                "a.big >= b.big AND a.n < b.n"
            })
    void anIndexedConditionMeansTheSame(String condition) throws SQLException {
        List<String> joins = List.of(
                "JOIN %s ON a.k = b.k AND %s",
                "FULL JOIN %s ON %s",
                "ASOF LEFT JOIN %s ON a.k = b.k AND a.i >= b.i AND %s",
                "ASOF JOIN %s ON a.t > b.t AND %s",
                "ASOF JOIN %s ON a.t <= b.t AND %s");
        try (Connection connection = Queries.connect(file)) {
            for (String join : joins) {
                String select = "SELECT a.n, b.n FROM " + LEFT + " ";
                List<String> hidden = Queries.rows(
                        connection, select + join.formatted(RIGHT, "CASE WHEN " + condition + " THEN 1 END = 1"));

                assertThat(Queries.rows(connection, select + join.formatted(RIGHT, condition)))
                        .as(join)
                        .isEqualTo(hidden);
            }
        }
    }
}
