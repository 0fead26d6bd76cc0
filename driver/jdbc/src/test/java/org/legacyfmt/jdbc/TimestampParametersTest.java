package org.legacyfmt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.rows;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Queries;

/** The build runs these in São Paulo's zone, where the clock shows 09:30 at 12:30 UTC. */
class TimestampParametersTest {
    private static final Instant MOMENT = Instant.parse("2024-01-02T12:30:00Z");
    private static final String COUNT =
            "SELECT count(*) FROM (SELECT TIMESTAMPTZ '2024-01-02 12:30Z' + 0 * n * INTERVAL '1' DAY AS zoned,"
                    + " TIMESTAMP '2024-01-02 09:30' + 0 * n * INTERVAL '1' DAY AS plain FROM generate_series(1, 1) n) t WHERE ";

    private static Connection connection;

    @BeforeAll
    static void connect() throws SQLException {
        connection = Queries.connect("demo/shop");
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X = ?",
                "? = X",
                "X BETWEEN ? AND ?",
                "(X, 1) = (?, 1)",
                "(X, 1) IN ((?, 1), (?, 2))",
                "X = ? - INTERVAL '0' HOUR",
                "X = date_trunc('minute', ?)",
                "? IN (SELECT X)",
                "X IN (SELECT ?)",
                "X = ANY (ARRAY[?, ?])",
                "X = (WITH given AS (SELECT ? AS at) SELECT at FROM given)",
                "EXISTS (SELECT X INTERSECT SELECT ?)"
            })
    void aTimestampTakesTheMeaningOfWhatItMeets(String condition) throws SQLException {
        for (String column : List.of("zoned", "plain")) {
            assertThat(count(condition.replaceAll("\\bX\\b", column), Timestamp.from(MOMENT)))
                    .as(column)
                    .isEqualTo("1");
        }
    }

    @Test
    void oneQueryMayNeedBothMeanings() throws SQLException {
        assertThat(count(
                        "zoned = date_trunc('minute', ?) AND plain = date_trunc('minute', ?) AND zoned IN (?, ?)",
                        Timestamp.from(MOMENT)))
                .isEqualTo("1");
    }

    @Test
    void soDoesAnArrayOfThem() throws SQLException {
        Timestamp[] array = {null, Timestamp.from(MOMENT)};

        assertThat(count("zoned = ANY (?) AND plain = ANY (?)", array)).isEqualTo("1");
        assertThat(count("zoned = ANY (?)", connection.createArrayOf("TIMESTAMP WITH TIME ZONE", array)))
                .isEqualTo("1");
    }

    @Test
    void aTargetTypeWithAZoneTakesTheMoment() throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT ?")) {
            statement.setObject(1, java.util.Date.from(MOMENT), Types.TIMESTAMP_WITH_TIMEZONE);

            assertThat(rows(statement.executeQuery())).containsExactly("2024-01-02 12:30:00+00:00");
        }
    }

    @Test
    void valuesBeyondTheRangeAreRefused() {
        for (Object value : List.of(
                Instant.MAX,
                Instant.MIN,
                OffsetDateTime.MAX,
                Period.ofYears(Integer.MAX_VALUE),
                new java.sql.Date(Long.MIN_VALUE))) {
            assertFails("22008", () -> count("? IS NULL", value));
        }
    }

    private static String count(String condition, Object value) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(COUNT + condition)) {
            for (int index = 1; index <= statement.getParameterMetaData().getParameterCount(); index++) {
                statement.setObject(index, value);
            }
            return rows(statement.executeQuery()).get(0);
        }
    }
}
