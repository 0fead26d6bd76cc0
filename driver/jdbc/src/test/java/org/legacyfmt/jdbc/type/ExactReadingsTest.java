package org.legacyfmt.jdbc.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Whatever the JVM's zone, {@code java.sql}'s classes give back the stored reading. */
@Isolated
class ExactReadingsTest {
    private final TimeZone usualZone = TimeZone.getDefault();

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(usualZone);
    }

    @Test
    void everyZoneKeepsTheReadingsThatItsClockSkips() {
        for (String zone : ZoneId.getAvailableZoneIds()) {
            TimeZone.setDefault(TimeZone.getTimeZone(zone));
            WallClock clock = WallClock.of(null);
            List<LocalDateTime> readings = new ArrayList<>(List.of(
                    LocalDateTime.of(1582, 10, 10, 1, 2, 3),
                    LocalDateTime.of(1500, 3, 1, 0, 0),
                    LocalDateTime.of(-44, 3, 15, 12, 0),
                    LocalDateTime.of(12_345, 1, 1, 0, 0),
                    LocalDateTime.MAX,
                    LocalDateTime.MIN));
            for (ZoneOffsetTransition change : ZoneId.of(zone).getRules().getTransitions()) {
                readings.add(change.getDateTimeBefore().plusNanos(123_456_789));
            }
            for (LocalDateTime reading : readings) {
                Timestamp timestamp = clock.timestamp(reading);
                Date date = clock.date(reading.toLocalDate());
                Time time = clock.time(reading.toLocalTime());
                assertThat(List.of(
                                timestamp.toLocalDateTime(),
                                clock.read(timestamp),
                                date.toLocalDate().atTime(time.toLocalTime())))
                        .as(zone)
                        .containsOnly(reading);
                assertThat(List.of(
                                LocalDateTime.parse(timestamp.toString().replace(' ', 'T')),
                                LocalDateTime.parse(date + "T" + time)))
                        .as(zone)
                        .containsOnly(reading);
            }
        }
    }

    @Test
    void valuesFromAResultFindTheirOwnRows() throws SQLException {
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        String row =
                "SELECT TIMESTAMP '2024-03-10 02:30:00' AS ts, DATE '1582-10-10' AS d, TIME '09:30:00.123456789' AS t";
        try (Connection connection = connect("demo/shop");
                ResultSet result = connection.createStatement().executeQuery(row);
                PreparedStatement filter = connection.prepareStatement(
                        "SELECT count(*) FROM (" + row + ") r WHERE ts = ? AND d = ? AND t = ?")) {
            result.next();
            for (int column = 1; column <= 3; column++) {
                filter.setObject(column, result.getObject(column));
            }
            assertThat(rows(filter.executeQuery())).containsExactly("1");
            assertThat(result.getObject(1)).hasToString("2024-03-10 02:30:00.0");
            assertThat(result.getTimestamp(1, new GregorianCalendar())).hasToString("2024-03-10 02:30:00.0");
        }
    }

    @Test
    void ordinaryValuesKeepTheirPlainClasses() {
        WallClock clock = WallClock.of(null);
        assertThat(clock.timestamp(LocalDateTime.of(2024, 1, 2, 3, 4, 5, 6))).isExactlyInstanceOf(Timestamp.class);
        assertThat(clock.date(LocalDate.of(1500, 1, 2))).isExactlyInstanceOf(Date.class);
        assertThat(clock.time(LocalTime.NOON)).isExactlyInstanceOf(Time.class);
    }

    @Test
    void aCalendarOfAnotherZoneShiftsWholeAndFractionalTimesAlike() {
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
        Calendar utc = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
        assertThat(WallClock.of(utc).time(LocalTime.of(1, 0))).hasToString("10:00:00");
        assertThat(WallClock.of(utc).time(LocalTime.of(1, 0, 0, 5))).hasToString("10:00:00.000000005");
    }

    @Test
    void aSetterEndsTheReading() {
        Timestamp timestamp = WallClock.of(null).timestamp(LocalDateTime.of(1582, 10, 10, 0, 0));
        Timestamp other = Timestamp.valueOf("2024-01-02 03:04:05");
        timestamp.setTime(other.toInstant().toEpochMilli());
        assertThat(timestamp).hasToString(other.toString());
    }

    @Test
    void infiniteDatesPrintAsTheirTextAndLongTimesAreRefused() throws SQLException {
        try (Connection connection = connect("demo/shop");
                ResultSet result = connection
                        .createStatement()
                        .executeQuery(
                                "SELECT DATE '1970-01-01' + 2147483647, DATE '1970-01-01' - 2147472690, TIME '24:00:00'")) {
            result.next();
            assertThat(result.getDate(1)).hasToString(result.getString(1)).hasToString("+5881580-07-11");
            assertThat(result.getDate(2)).hasToString(result.getString(2));
            assertFails("22008", () -> result.getTime(3));
        }
    }
}
