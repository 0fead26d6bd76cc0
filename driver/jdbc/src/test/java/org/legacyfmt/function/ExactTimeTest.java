package org.legacyfmt.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;
import org.legacyfmt.testing.Queries;

/** The build runs these in São Paulo's zone and the Turkish locale, neither of which may show. */
class ExactTimeTest extends ExpressionTest {
    private static final String NANOSECONDS_APART = " FROM (VALUES TIMESTAMP '2024-01-02 09:30:00.000000001',"
            + " TIMESTAMP '2024-01-02 09:30:00.000000002', TIMESTAMP '2024-01-02 09:30:00.000000004') v(t)";

    @Test
    void literalsAndCastsKeepEveryDigit() {
        assertResults("""
                CAST('2024-01-02 09:30:00.123456789' AS TIMESTAMP) => 2024-01-02 09:30:00.123456789
                TIME '09:30:00.123456789', INTERVAL '0.123456789' SECOND => 09:30:00.123456789|00:00:00.123456789
                i FROM (VALUES INTERVAL '0.000000001' SECOND, INTERVAL '1' DAY) v(i) => 00:00:00.000000001;24:00:00
                '2024-12-31 23:59:59.9995'::timestamp(3) => 2025-01-01 00:00:00
                '1969-12-31 23:59:59.999999999'::timestamp::date => 1969-12-31
                '1969-12-31 23:59:59.999999999'::timestamp::time => 23:59:59.999999999
                '2024-01-02 09:30:00.1234567891'::timestamp => error 22007
                """);
    }

    @Test
    void everyYearHasNanoseconds() {
        assertResults("""
                TIMESTAMP '0001-01-01 00:00:00' + INTERVAL '1 nanosecond' => 0001-01-01 00:00:00.000000001
                TIMESTAMP '9999-12-31 23:59:59.999999999' - TIMESTAMP '0001-01-01' => 87649415:59:59.999999999
                DATE '1582-10-04' + 6, TIMESTAMP '2018-11-04 00:30:00' => 1582-10-10|2018-11-04 00:30:00
                """);
    }

    @Test
    void timesOneNanosecondApartDiffer() {
        assertResults("count(DISTINCT t), max(t) - min(t)" + NANOSECONDS_APART + " => 3|00:00:00.000000003");
        assertResults("count(*)" + NANOSECONDS_APART
                + " WHERE t IN ('2024-01-02 09:30:00.000000002', '2024-01-02 09:30:00.000000003') => 1");
        assertResults("count(*)" + NANOSECONDS_APART
                + " WHERE t BETWEEN '2024-01-02 09:30:00.000000002' AND '2024.01.02D09:30:00.000000004' => 2");
        assertResults("count(*) OVER (ORDER BY t RANGE INTERVAL '1 nanosecond' PRECEDING)" + NANOSECONDS_APART
                + " ORDER BY t => 1;2;1");
    }

    @Test
    void textIsNotCutToTheOtherSidesPrecision() {
        assertResults("""
                '2024-01-02 09:30:00.123456'::timestamp(6) = '2024-01-02 09:30:00.1234564' => false
                '2024-01-02 09:30:00.123456'::timestamp(6) < '2024-01-02 09:30:00.1234564' => true
                DATE '2024-01-02' = '2024.01.02', DATE '2024-01-02' < '2024-01-02 00:00:00.000000001' => true|true
                INTERVAL '9.5 hours' = '09:30', INTERVAL '9.5 hours' = TIME '09:30:00' => true|true
                """);
    }

    @Test
    void parametersKeepEveryDigit() throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("SELECT t" + NANOSECONDS_APART + " WHERE t > ? AND t < ?")) {
            statement.setObject(1, LocalDateTime.parse("2024-01-02T09:30:00.000000001"));
            statement.setObject(2, OffsetDateTime.parse("2024-01-02T10:30:00.000000004+01:00"));
            assertThat(Queries.rows(statement.executeQuery())).containsExactly("2024-01-02 09:30:00.000000002");
        }
    }

    @Test
    void arithmeticIsExact() {
        assertResults("""
                DATE '2024-03-01' - DATE '2024-02-01', DATE '2024-02-28' + 2 => 29|2024-03-01
                DATE '2024-01-02' + TIME '09:30:00.000000001' => 2024-01-02 09:30:00.000000001
                DATE '2024-01-02' + '1', DATE '2024-01-02' - '20240101', date_add(DATE '2024-01-02', 1) => 2024-01-03|1|2024-01-03
                DATE '2024-01-31' + INTERVAL '1' MONTH => 2024-02-29 00:00:00
                3 * INTERVAL '1 nanosecond', INTERVAL '1' SECOND / 3 => 00:00:00.000000003|00:00:00.333333333
                INTERVAL '1' HOUR / INTERVAL '15' MINUTE, 1.5 * INTERVAL '1' MONTH => 4.0|P1M15D
                TIME '23:00:00' + INTERVAL '2' HOUR, TIME '01:00:00' - TIME '02:00:00.5' => 01:00:00|-01:00:00.5
                sum(i) FROM (VALUES INTERVAL '1 nanosecond', INTERVAL '1' DAY) v(i) => 24:00:00.000000001
                age(DATE '2024-03-01', DATE '2023-01-31'), make_interval(1, 2, 0, 3, 4) => P1Y1M1D|P1Y2M3DT4H
                """);
    }

    @Test
    void differencesCountDownToNanoseconds() {
        assertResults("""
                TIMESTAMPDIFF(MILLISECOND, TIMESTAMP '2024-01-02', TIMESTAMP '2024-01-02 00:00:00.999') => 999
                TIMESTAMPDIFF(MICROSECOND, TIMESTAMP '2024-01-02', TIMESTAMP '2024-01-02 01:00:00') => 3600000000
                TIMESTAMPDIFF(NANOSECOND, TIMESTAMP '2024-01-02 00:00:00.000000007', DATE '2024-01-02') => -7
                TIMESTAMPDIFF(NANOSECOND, DATE '0001-01-01', DATE '9999-01-01') => error 22003
                TIMESTAMPDIFF(YEAR, DATE '2023-12-31', DATE '2024-01-01') => 0
                date_diff('year', DATE '2023-12-31', DATE '2024-01-01') => 1
                TIMESTAMPADD(NANOSECOND, -1, DATE '2024-01-01') => 2023-12-31 23:59:59.999999999
                """);
    }

    @Test
    void fieldsAreNumberedAsInPostgreSql() {
        assertResults("""
                EXTRACT(DOW FROM DATE '2024-01-07'), EXTRACT(ISODOW FROM TIMESTAMP '2024-01-07 12:00:00') => 0|7
                EXTRACT(WEEK FROM DATE '2021-01-03'), EXTRACT(ISOYEAR FROM DATE '2021-01-03') => 53|2020
                EXTRACT(SECOND FROM TIME '09:30:01.000000002'), nanosecond(TIME '09:30:01.000000002') => 1.000000002|1000000002
                EXTRACT(EPOCH FROM TIMESTAMP '2024-01-02 00:00:00.000000001') => 1704153600.000000001
                epoch_ns(TIMESTAMP '2024-01-02 00:00:00.000000001'), epoch_ms(DATE '1970-01-02') => 1704153600000000001|86400000
                EXTRACT(MONTH FROM TIME '09:30:00') => error 22023
                """);
    }

    @Test
    void bucketsFloorOnBothSidesOfTheirOrigin() {
        assertResults("""
                FLOOR(TIMESTAMP '1969-12-31 23:59:59.999999999' TO MICROSECOND) => 1969-12-31 23:59:59.999999
                CEIL(TIMESTAMP '2024-01-02 00:00:00.000000001' TO DAY) => 2024-01-03 00:00:00
                date_trunc('week', DATE '2024-01-07'), date_trunc('QUARTER', DATE '1999-08-31') => 2024-01-01 00:00:00|1999-07-01 00:00:00
                time_bucket(INTERVAL '5' MINUTE, TIMESTAMP '1999-12-31 23:59:00') => 1999-12-31 23:55:00
                time_bucket(INTERVAL '5' MINUTE, INTERVAL '09:34:59.999999999') => 09:30:00
                time_bucket('5 minutes', INTERVAL '-00:00:01') => -00:05:00
                time_bucket(INTERVAL '0' MINUTE, TIME '09:30:00') => error 22023
                """);
    }

    @Test
    void theSessionIsInUtc() {
        assertResults("""
                TIMESTAMPTZ '2024-01-02 09:30:00.000000001+01' => 2024-01-02 08:30:00.000000001+00:00
                TIMESTAMPTZ '2024-07-01 12:00:00Z' AT TIME ZONE 'America/New_York' => 2024-07-01 08:00:00
                TIMESTAMP '2024-07-01 12:00:00' AT TIME ZONE 'Asia/Kolkata' => 2024-07-01 06:30:00+00:00
                to_timestamp(1.000000001), now() = localtimestamp => 1970-01-01 00:00:01.000000001+00:00|true
                '2024-01-02 12:00+01'::timestamp, TIMESTAMPTZ '2024-01-02 11:00' = '2024-01-02 12:00+01' => 2024-01-02 12:00:00|true
                timezone('Asia/Tokyo', '2024-01-02 12:00+01') => 2024-01-02 20:00:00
                now() AT TIME ZONE 'Mars/Olympus' => error 22023
                """);
    }

    @Test
    void formatsAreInEnglishAndReadWhatTheyWrite() {
        assertResults("""
                to_char(TIMESTAMP '2024-04-05 15:04:05.000000009', 'FMDAY DD mon HH12:MI:SS.NS PM') => FRIDAY 05 apr 03:04:05.000000009 PM
                strftime(DATE '2024-04-05', '%a %-d %B %Y'), to_char(-1234.5, 'FM9,990.00') => Fri 5 April 2024|-1,234.50
                to_timestamp('5 APRIL 2024 3:04 pm', 'DD Month YYYY HH12:MI AM') => 2024-04-05 15:04:00+00:00
                to_date('20240405', 'YYYYMMDD'), try_strptime('30.02.2024', '%d.%m.%Y') => 2024-04-05|null
                to_date('2024-03', 'YYYY-MM'), strptime('Mar 2024', '%b %Y') => 2024-03-01|2024-03-01 00:00:00
                to_char(TIMESTAMP '2024-03-01 13:00', 'TMMonth a.m. "quarter" Q') => March p.m. quarter 1
                '.' || to_char(0, '999') || to_char(0.5, '9.9') || to_char(-5, '000') || '.' => .   0  .5-005.
                to_date('2024-3', 'YYYY-IW') => error 22007
                to_char(DATE '2024-03-01', 'DDth YYY') => 01st 024
                to_char(DATE '2024-03-01', 'Y,YYY') => error 0A000
                strptime('30.02.2024', '%d.%m.%Y') => error 22007
                """);
    }
}
