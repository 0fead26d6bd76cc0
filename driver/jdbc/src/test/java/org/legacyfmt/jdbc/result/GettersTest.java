package org.legacyfmt.jdbc.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.rows;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Date;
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
import java.time.OffsetTime;
import java.time.Period;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.session.Layout;

class GettersTest {
    private static final DataType DECIMAL = DataType.decimal(38, 2);
    private static final DataType TIME = DataType.time(9);
    private static final DataType TIMESTAMP = DataType.timestamp(9);
    private static final DataType ZONED = DataType.timestampTz(9);
    private static final LocalDateTime MOMENT = LocalDateTime.parse("2024-01-02T09:30:00.123456789");
    private static final Duration MORNING =
            Duration.ofNanos(MOMENT.toLocalTime().toNanoOfDay());
    private static final UUID ID = new UUID(1, 2);

    static Stream<Arguments> defaults() {
        return Stream.of(
                arguments(DataType.BOOLEAN, true, Types.BOOLEAN, true),
                arguments(DataType.TINYINT, 1L, Types.TINYINT, 1),
                arguments(DataType.SMALLINT, 1L, Types.SMALLINT, 1),
                arguments(DataType.INTEGER, 1L, Types.INTEGER, 1),
                arguments(DataType.BIGINT, 1L, Types.BIGINT, 1L),
                arguments(
                        DECIMAL, new BigDecimal("1E30").setScale(2), Types.DECIMAL, new BigDecimal("1E30").setScale(2)),
                arguments(DataType.REAL, (double) 0.1f, Types.REAL, 0.1f),
                arguments(DataType.DOUBLE, 0.1, Types.DOUBLE, 0.1),
                arguments(DataType.fixedChar(2), "a ", Types.CHAR, "a "),
                arguments(DataType.JSON, "{}", Types.VARCHAR, "{}"),
                arguments(DataType.VARBINARY, new byte[] {1}, Types.VARBINARY, new byte[] {1}),
                arguments(DataType.UUID, ID, Types.VARCHAR, ID.toString()),
                arguments(DataType.DATE, MOMENT.toLocalDate(), Types.DATE, Date.valueOf("2024-01-02")),
                arguments(TIME, Duration.ofHours(9), Types.TIME, Time.valueOf("09:00:00")),
                arguments(TIMESTAMP, MOMENT, Types.TIMESTAMP, Timestamp.valueOf(MOMENT)),
                arguments(ZONED, MOMENT, Types.TIMESTAMP_WITH_TIMEZONE, OffsetDateTime.parse(MOMENT + "Z")),
                arguments(DataType.DURATION, MORNING, Types.VARCHAR, "09:30:00.123456789"),
                arguments(DataType.INTERVAL, new Interval(14, 3, Duration.ZERO), Types.VARCHAR, "P1Y2M3D"));
    }

    @ParameterizedTest
    @MethodSource("defaults")
    void getObjectGivesTheClassThatMetadataNames(DataType type, Object value, int code, Object expected)
            throws SQLException {
        ResultSet result = on(type, value);
        assertThat(result.getObject(1)).isEqualTo(expected).isEqualTo(result.getObject(1, Object.class));
        assertThat(result.wasNull()).isFalse();
        assertThat(result.getMetaData().getColumnType(1)).isEqualTo(code);
        assertThat(result.getMetaData().getColumnClassName(1))
                .isEqualTo(expected.getClass().getName());
        assertThat(result.getMetaData().getColumnDisplaySize(1))
                .isGreaterThanOrEqualTo(result.getString(1).length());
    }

    @ParameterizedTest
    @MethodSource("defaults")
    void nullIsNullOrZeroInEveryGetter(DataType type) throws SQLException {
        ResultSet result = on(type, null);
        assertThat(Arrays.asList(
                        result.getObject(1),
                        result.getString(1),
                        result.getBigDecimal(1),
                        result.getDate(1),
                        result.getArray(1)))
                .containsOnlyNulls();
        assertThat(result.getLong(1) + result.getDouble(1)).isZero();
        assertThat(result.wasNull()).isTrue();
    }

    static Stream<Arguments> conversions() {
        return Stream.of(
                arguments(DataType.BOOLEAN, true, 1),
                arguments(DataType.BOOLEAN, false, 0.0),
                arguments(DataType.INTEGER, -128L, (byte) -128),
                arguments(DataType.INTEGER, 2L, true),
                arguments(DataType.BIGINT, Long.MIN_VALUE, BigDecimal.valueOf(Long.MIN_VALUE)),
                arguments(DataType.BIGINT, 3L, 3.0f),
                arguments(DECIMAL, new BigDecimal("-1.90"), -1),
                arguments(DECIMAL, new BigDecimal("0.10"), 0.1),
                arguments(DECIMAL, new BigDecimal("0.10"), true),
                arguments(DataType.DOUBLE, 0.1, new BigDecimal("0.1")),
                arguments(DataType.REAL, (double) 0.1f, new BigDecimal("0.1")),
                arguments(DataType.DOUBLE, 0x1p62, 1L << 62),
                arguments(DataType.DOUBLE, 0x1p70, BigInteger.TWO.pow(70)),
                arguments(DataType.DOUBLE, Double.NEGATIVE_INFINITY, Float.NEGATIVE_INFINITY),
                arguments(DataType.VARCHAR, " 12 ", (short) 12),
                arguments(DataType.VARCHAR, "9223372036854775807", Long.MAX_VALUE),
                arguments(DataType.VARCHAR, "1e3", 1000.0),
                arguments(DataType.VARCHAR, "TRUE", true),
                arguments(DataType.VARCHAR, "0", false),
                arguments(DataType.VARCHAR, "é", new byte[] {-61, -87}),
                arguments(DataType.VARCHAR, ID.toString(), ID),
                arguments(DataType.VARCHAR, "2024-01-02", Date.valueOf("2024-01-02")),
                arguments(DataType.VARCHAR, "09:30:00", Time.valueOf("09:30:00")),
                arguments(DataType.VARCHAR, "2024-01-02 09:30:00", LocalTime.of(9, 30)),
                arguments(DataType.VARCHAR, "2024-01-02 09:30:00.123456789", Timestamp.valueOf(MOMENT)),
                arguments(DataType.UUID, ID, ID),
                arguments(DataType.DATE, LocalDate.of(1582, 10, 10), LocalDate.of(1582, 10, 10)),
                arguments(DataType.DATE, MOMENT.toLocalDate(), Timestamp.valueOf("2024-01-02 00:00:00")),
                arguments(TIME, MORNING, MOMENT.toLocalTime()),
                arguments(TIME, MORNING, OffsetTime.parse("09:30:00.123456789Z")),
                arguments(TIME, MORNING, Timestamp.valueOf("1970-01-01 09:30:00.123456789")),
                arguments(TIME, Duration.ofHours(24), Duration.ofHours(24)),
                arguments(DataType.DURATION, MORNING, MOMENT.toLocalTime()),
                arguments(TIMESTAMP, MOMENT, Date.valueOf("2024-01-02")),
                arguments(TIMESTAMP, MOMENT, Instant.parse(MOMENT + "Z")),
                arguments(TIMESTAMP, LocalDateTime.parse("2018-11-04T00:30"), "2018-11-04 00:30:00"),
                arguments(ZONED, MOMENT, MOMENT),
                arguments(ZONED, MOMENT, Timestamp.from(Instant.parse(MOMENT + "Z"))),
                arguments(DataType.INTERVAL, new Interval(14, 3, Duration.ZERO), Period.of(1, 2, 3)),
                arguments(DataType.INTERVAL, new Interval(0, 1, Duration.ofHours(2)), Duration.ofHours(26)),
                arguments(DataType.array(DataType.INTEGER), Arrays.asList(1L, null), new Long[] {1L, null}));
    }

    @ParameterizedTest
    @MethodSource("conversions")
    void convertsByClassAndByGetter(DataType type, Object value, Object expected) throws Exception {
        assertThat(on(type, value).getObject(1, expected.getClass())).isEqualTo(expected);
        assertThat(byGetter(on(type, value), expected.getClass())).isEqualTo(expected);
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments(DataType.INTEGER, 128L, Byte.class, "22003"),
                arguments(DataType.INTEGER, -32_769L, Short.class, "22003"),
                arguments(DataType.BIGINT, 1L << 40, Integer.class, "22003"),
                arguments(DECIMAL, new BigDecimal("9223372036854775808.00"), Long.class, "22003"),
                arguments(DataType.DOUBLE, 0x1p63, Long.class, "22003"),
                arguments(DataType.DOUBLE, Double.NaN, Integer.class, "22003"),
                arguments(DataType.DOUBLE, Double.POSITIVE_INFINITY, BigDecimal.class, "22003"),
                arguments(DataType.DOUBLE, 1e300, Float.class, "22003"),
                arguments(DataType.VARCHAR, "1e999999999", Long.class, "22003"),
                arguments(DataType.VARCHAR, "twelve", Integer.class, "22018"),
                arguments(DataType.VARCHAR, "perhaps", Boolean.class, "22018"),
                arguments(DataType.VARCHAR, "2024-02-30", Date.class, "22007"),
                arguments(DataType.DATE, LocalDate.EPOCH, Long.class, "22018"),
                arguments(DataType.DATE, LocalDate.EPOCH, Time.class, "22018"),
                arguments(DataType.INTEGER, 1L, Timestamp.class, "22018"),
                arguments(DataType.INTEGER, 1L, UUID.class, "22018"),
                arguments(DataType.INTEGER, 1L, Array.class, "22018"),
                arguments(TIME, Duration.ofHours(24), LocalTime.class, "22008"),
                arguments(DataType.DURATION, Duration.ofNanos(-1), Time.class, "22008"),
                arguments(DataType.INTERVAL, new Interval(1, 0, Duration.ZERO), Duration.class, "22018"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void refusesWhatAClassCannotHold(DataType type, Object value, Class<?> target, String state) {
        assertFails(state, () -> on(type, value).getObject(1, target));
        assertFails(state, () -> byGetter(on(type, value), target));
    }

    @Test
    void plainGetObjectGivesTextOutsideItsClassesRange() throws SQLException {
        assertThat(on(TIME, Duration.ofHours(24)).getObject(1)).isEqualTo("24:00:00");
        assertThat(on(DataType.DATE, LocalDate.of(-43, 3, 15)).getObject(1)).isEqualTo("-0043-03-15");
        assertThat(on(TIMESTAMP, LocalDateTime.of(294_276, 1, 1, 0, 0)).getObject(1))
                .isEqualTo("+294276-01-01 00:00:00");
    }

    @Test
    void aCalendarPlacesAClocksReadingButNotAnInstant() throws SQLException {
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        assertThat(on(TIMESTAMP, MOMENT).getTimestamp(1, tokyo).toInstant())
                .isEqualTo("2024-01-02T00:30:00.123456789Z");
        assertThat(on(ZONED, MOMENT).getTimestamp(1, tokyo).toInstant()).isEqualTo(MOMENT + "Z");
        assertThat(on(DataType.DATE, LocalDate.EPOCH).getDate(1, tokyo))
                .hasTime(Duration.ofHours(-9).toMillis());
        assertThat(on(TIME, MORNING).getTime(1, tokyo))
                .hasTime(Duration.ofMinutes(30).toMillis() + 123);
    }

    @Test
    void givesStreamsAndLargeObjects() throws Exception {
        assertThat(on(DataType.VARCHAR, "abc").getAsciiStream(1)).hasContent("abc");
        assertFails("22018", () -> on(DataType.VARCHAR, "é").getAsciiStream(1));
        assertThat(on(DataType.VARCHAR, "é").getCharacterStream(1).read()).isEqualTo('é');
        assertThat(on(DataType.VARCHAR, "abc").getClob(1).getSubString(2, 100)).isEqualTo("bc");
        assertThat(on(DataType.VARCHAR, "").getNClob(1).getSubString(1, 0)).isEmpty();
        assertThat(on(DataType.VARBINARY, new byte[] {1, 2}).getBinaryStream(1)).hasBinaryContent(new byte[] {1, 2});
        assertThat(on(DataType.VARBINARY, new byte[0]).getBlob(1).getBytes(1, 0))
                .isEmpty();
    }

    @Test
    void anArrayGivesItsElementsBothWays() throws SQLException {
        Array array = on(DataType.array(DataType.INTEGER), Arrays.asList(7L, null, 9L))
                .getArray(1);
        assertThat(array.getBaseTypeName()).isEqualTo("INTEGER");
        assertThat((Integer[]) array.getArray()).containsExactly(7, null, 9);
        assertThat((Integer[]) array.getArray(3, 5)).containsExactly(9);
        assertThat(rows(array.getResultSet(2, 2))).containsExactly("2|null", "3|9");
        assertThat(array).hasToString("[7,null,9]");
        array.free();
        assertFails("55000", array::getArray);

        Array times = on(DataType.array(TIME), List.of(Duration.ZERO, Duration.ofHours(25)))
                .getArray(1);
        assertThat((Object[]) times.getArray()).containsExactly(Time.valueOf("00:00:00"), "25:00:00");
    }

    private static Object byGetter(ResultSet result, Class<?> target) throws SQLException {
        return switch (target.getSimpleName()) {
            case "Boolean" -> result.getBoolean("x");
            case "Byte" -> result.getByte("x");
            case "Short" -> result.getShort("x");
            case "Integer" -> result.getInt("x");
            case "Long" -> result.getLong("x");
            case "Float" -> result.getFloat("x");
            case "Double" -> result.getDouble("x");
            case "BigDecimal" -> result.getBigDecimal("x");
            case "String" -> result.getString("x");
            case "byte[]" -> result.getBytes("x");
            case "Date" -> result.getDate("x");
            case "Time" -> result.getTime("x");
            case "Timestamp" -> result.getTimestamp("x");
            case "Array" -> result.getArray("x");
            default -> result.getObject("x", target);
        };
    }

    private static ResultSet on(DataType type, Object value) throws SQLException {
        ResultSet result =
                new LegacyResultSet(Layout.EMPTY.with(type, "x").rows(List.of(Layout.row(value))), ResultOwner.NONE);
        assertThat(result.next()).isTrue();
        return result;
    }
}
