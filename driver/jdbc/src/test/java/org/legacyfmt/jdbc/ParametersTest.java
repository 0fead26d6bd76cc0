package org.legacyfmt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.testing.hyper.HyperWriter;

class ParametersTest {
    private static final String TIME = "2024-01-02 09:30:00.123456789";
    private static Connection connection;

    private interface Setter {
        void set(PreparedStatement statement) throws SQLException;
    }

    @BeforeAll
    static void open() throws SQLException {
        connection = connect("demo/shop");
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    static Stream<Arguments> objects() {
        return Stream.of(
                arguments(true, "BOOLEAN true"),
                arguments((byte) -3, "INTEGER -3"),
                arguments(Long.MIN_VALUE, "BIGINT -9223372036854775808"),
                arguments(BigInteger.TEN.pow(30), "DECIMAL 1" + "0".repeat(30)),
                arguments(new BigDecimal("1.50"), "DECIMAL 1.50"),
                arguments(0.1f, "REAL 0.1"),
                arguments(Double.NaN, "DOUBLE NaN"),
                arguments("it's -- 日本 ?", "VARCHAR it's -- 日本 ?"),
                arguments(new byte[] {1, -1}, "VARBINARY \\x01ff"),
                arguments(new UUID(1, 2), "UUID 00000000-0000-0001-0000-000000000002"),
                arguments(Date.valueOf("1500-03-01"), "DATE 1500-03-01"),
                arguments(Time.valueOf("09:30:00"), "TIME 09:30:00"),
                arguments(Timestamp.valueOf(TIME), "TIMESTAMP " + TIME),
                arguments(LocalDate.of(1582, 10, 10), "DATE 1582-10-10"),
                arguments(LocalTime.of(0, 0, 0, 1), "TIME 00:00:00.000000001"),
                arguments(LocalDateTime.parse("2018-11-04T00:30"), "TIMESTAMP 2018-11-04 00:30:00"),
                arguments(
                        OffsetDateTime.parse("2024-01-02T09:30+02:00"),
                        "TIMESTAMP WITH TIME ZONE 2024-01-02 07:30:00+00:00"),
                arguments(Duration.ofHours(-26), "INTERVAL DAY TO SECOND -26:00:00"),
                arguments(Period.of(1, 2, 3), "INTERVAL P1Y2M3D"),
                arguments(new int[] {1, 2}, "ARRAY [1,2]"),
                arguments(List.of(BigDecimal.TEN, new BigDecimal("0.5")), "ARRAY [10.0,0.5]"));
    }

    @ParameterizedTest
    @MethodSource("objects")
    void aParameterKeepsItsValueAndType(Object value, String expected) throws SQLException {
        assertThat(echo(statement -> statement.setObject(1, value))).isEqualTo(expected);
    }

    @Test
    void aTargetTypeConvertsAsCastDoes() throws SQLException {
        assertThat(echo(statement -> statement.setObject(1, "12", Types.SMALLINT)))
                .isEqualTo("SMALLINT 12");
        assertThat(echo(statement -> statement.setObject(1, "2024-01-02", JDBCType.DATE)))
                .isEqualTo("DATE 2024-01-02");
        assertThat(echo(statement -> statement.setObject(1, 0.125, Types.NUMERIC)))
                .isEqualTo("DECIMAL 0.125");
        assertThat(echo(statement -> statement.setObject(1, 0.125, Types.DECIMAL, 2)))
                .isEqualTo("DECIMAL 0.13");
        assertThat(echo(statement -> statement.setObject(1, 7, Types.VARCHAR))).isEqualTo("VARCHAR 7");
        assertFails("22003", () -> echo(statement -> statement.setObject(1, 300, Types.TINYINT)));
        assertFails("22018", () -> echo(statement -> statement.setObject(1, new Object())));
    }

    @Test
    void readsStreamsAndArrays() throws SQLException {
        byte[] abc = {'a', 'b', 'c'};
        assertThat(echo(statement -> statement.setCharacterStream(1, new StringReader("abc"), 2)))
                .isEqualTo("VARCHAR ab");
        assertThat(echo(statement -> statement.setAsciiStream(1, new ByteArrayInputStream(abc))))
                .isEqualTo("VARCHAR abc");
        assertThat(echo(statement -> statement.setBinaryStream(1, new ByteArrayInputStream(abc), 1L)))
                .isEqualTo("VARBINARY \\x61");
        assertThat(echo(statement ->
                        statement.setArray(1, connection.createArrayOf("date", new Object[] {"2024-01-02", null}))))
                .isEqualTo("ARRAY [\"2024-01-02\",null]");
    }

    @Test
    void aCalendarGivesTheZoneInWhichATimestampIsRead() throws SQLException {
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        assertThat(echo(statement -> statement.setTimestamp(1, Timestamp.from(Instant.EPOCH), tokyo)))
                .isEqualTo("TIMESTAMP 1970-01-01 09:00:00");
    }

    @Test
    void aTimestampThatWasReadFindsItsRowWithOrWithoutAZone(@TempDir Path folder) throws SQLException {
        LocalDateTime time = LocalDateTime.parse("2024-01-02T09:30:00.123456");
        try (HyperWriter writer = new HyperWriter(folder.resolve("t.hyper"))) {
            writer.table("t", "plain timestamp", "zoned timestamptz").row(time, time);
        }
        try (Connection hyper = connect(folder);
                PreparedStatement find =
                        hyper.prepareStatement("SELECT count(*) FROM t WHERE plain = ? AND zoned = ?");
                ResultSet row = hyper.createStatement().executeQuery("SELECT * FROM t")) {
            assertThat(row.next()).isTrue();
            find.setTimestamp(1, row.getTimestamp(1));
            find.setTimestamp(2, row.getTimestamp(2));
            assertThat(rows(find.executeQuery())).containsExactly("1");
        }
    }

    @Test
    void runsAgainWithNewValuesAndNeedsThemAll() throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("SELECT id FROM products WHERE id >= ? ORDER BY id LIMIT ?")) {
            statement.setDouble(1, 1.5);
            assertFails("07001", statement::executeQuery).hasMessageContaining("Parameter 2");
            assertFails("07009", () -> statement.setInt(3, 0));
            statement.setLong(2, 2);
            assertThat(rows(statement.executeQuery())).containsExactly("2", "3");
            statement.setString(1, "11");
            statement.setMaxRows(1);
            assertThat(rows(statement.executeQuery())).containsExactly("11");
            statement.setNull(1, Types.INTEGER);
            assertThat(rows(statement.executeQuery())).isEmpty();
            statement.clearParameters();
            assertFails("07001", statement::executeQuery);
        }
    }

    @Test
    void describesItselfBeforeItRuns() throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("SELECT price FROM products WHERE introduced > ? AND name <> '?'")) {
            ParameterMetaData parameters = statement.getParameterMetaData();
            assertThat(parameters.getParameterCount()).isEqualTo(1);
            assertThat(parameters.getParameterType(1)).isEqualTo(Types.DATE);
            assertThat(statement.getMetaData().getColumnTypeName(1)).isEqualTo("DECIMAL");
        }
    }

    private static String echo(Setter setter) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT ?")) {
            setter.set(statement);
            ResultSet result = statement.executeQuery();
            return result.getMetaData().getColumnTypeName(1) + " " + String.join("", rows(result));
        }
    }
}
