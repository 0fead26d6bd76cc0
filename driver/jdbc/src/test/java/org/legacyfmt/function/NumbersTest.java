package org.legacyfmt.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class NumbersTest extends ExpressionTest {
    @Test
    void integerArithmeticNeverWraps() {
        assertResults("""
                2147483647 + 1, -2147483648 - 1, 2147483647 * 2147483647 => 2147483648|-2147483649|4611686014132420609
                9223372036854775807 + 1 => error 22003
                -9223372036854775807 - 2 => error 22003
                4294967296 * 4294967296 => error 22003
                (-9223372036854775807 - 1) / -1 => error 22003
                abs(-9223372036854775807 - 1) => error 22003
                1 << 63 => error 22003
                lcm(9223372036854775807, 2) => error 22003
                """);
    }

    @Test
    void sumsWidenAndAveragesKeepTheirFraction() {
        assertResults("""
                sum(n), avg(n) = 2000000000 FROM (VALUES 2000000000, 2000000000, 2000000000) v(n) => 6000000000|true
                sum(n) FROM (VALUES 9223372036854775807, 9223372036854775807) v(n) => 18446744073709551614
                repeat('*', sum(n::bigint)), DATE '2024-01-01' + floor(avg(n)) FROM (VALUES 1, 2) v(n) => ***|2024-01-02
                avg(n) = 1.5 FROM (VALUES 1, 2) v(n) => true
                avg(n) FROM (VALUES 0.01, 0.02) v(n) => 0.0150000000000000
                """);
    }

    @Test
    void divisionGoesByTheTypesOfItsOperands() {
        assertResults("""
                7 / 2, -7 / 2, -7 % 2, div(7.5, 2), mod(7.5, 2) => 3|-3|-1|3|1.5
                2 / 3.0, 7 / 2e0 => 0.6666666666666667|3.5
                1e0 / 0, -1e0 / 0, 0e0 / 0 => Infinity|-Infinity|NaN
                1 / 0 => error 22012
                1.5 % 0 => error 22012
                CASE WHEN n <> 0 THEN 6 / n END FROM (VALUES 0, 2) v(n) => null;3
                coalesce(n, 1 / (n - n)) FROM (VALUES 1, 2) v(n) => 1;2
                n FROM (VALUES 0, 2) v(n) WHERE n <> 0 AND 6 / n = 3 => 2
                """);
    }

    @Test
    void decimalsAreExactToThirtyEightDigits() {
        assertResults("""
                0.1 + 0.2 = 0.3, 1.10 * 1.10 => true|1.2100
                9999999999999999999999999999.9999999998 + 0.0000000001 => 9999999999999999999999999999.9999999999
                99999999999999999999999999999999999999 + 1 => error 22003
                n * 3 FROM (VALUES 0.5, 922337203685477580.7) v(n) => 1.5;2767011611056432742.1
                9007199254740993 = 9007199254740992.0 => false
                """);
    }

    @Test
    void notANumberEqualsItselfAndLiesAboveInfinity() {
        String values = " FROM (VALUES 'NaN'::double, 'inf'::double, 1e0, NULL, '-inf'::double, 'NaN'::double) v(x)";
        assertResults("x" + values + " ORDER BY x => -Infinity;1.0;Infinity;NaN;NaN;null");
        assertResults("rank() OVER (ORDER BY x) AS r" + values + " ORDER BY r => 1;2;3;4;4;6");
        assertResults("count(DISTINCT x), max(x), count(*) FILTER (WHERE x > 1)" + values + " => 4|NaN|3");
        assertResults("count(*) FILTER (WHERE x = x), count(*) FILTER (WHERE x > -x)" + values + " => 5|2");
    }

    @Test
    void theTwoZerosAreOneValue() {
        assertResults("""
                count(DISTINCT x), count(*) FILTER (WHERE x IN (0, 5, 6)) FROM (VALUES 0e0, '-0.0'::double) v(x) => 1|2
                count(*) FROM (VALUES 0e0, '-0.0'::double) v(x) GROUP BY x => 2
                """);
    }

    @Test
    void aParameterKeepsItsOwnValue() throws SQLException {
        assertThat(count("(VALUES 1, 2) v(n) WHERE n = ?", 1.5)).isZero();
        assertThat(count("(VALUES 1, 2) v(n) WHERE n = ?", new BigDecimal("2.0")))
                .isOne();
        assertThat(count("(VALUES 1, 2) v(n) WHERE n < ?", new BigDecimal("1.5")))
                .isOne();
        assertThat(count("(VALUES 1, 2) v(n) WHERE n < ?", 1L << 40)).isEqualTo(2);
        assertThat(count("(VALUES 'xy'::varchar(2)) v(s) WHERE s = ?", "xyz")).isZero();
    }

    @Test
    void roundingGoesByTheDigitsThatArePrinted() {
        assertResults("""
                round(2.5), round(-2.5), round_even(2.5), round(1234.5, -2), round(15, -1) => 3|-3|2|1200|20
                round(2.675e0, 2), round(1.005e0, 2), trunc(0.29e0, 2) => 2.68|1.01|0.29
                floor(-0.5), ceil(-0.5), trunc(-1.99, 1), round(99.99, 1) => -1|0|-1.9|100.0
                """);
    }

    @Test
    void anArgumentOutsideTheDomainIsAnError() {
        assertResults("""
                sqrt(-1) => error 22023
                ln(0) => error 22023
                asin(2) => error 22023
                factorial(-1) => error 22023
                length(factorial(n)::text), factorial(n) / 7 > 0 FROM (VALUES 253, 3) v(n) => 500|true;1|true
                abs('one') => error 42804
                """);
    }

    @Test
    void escapesHaveJdbcsMeanings() {
        assertResults("""
                log(100), {fn LOG(1)}, {fn LOG(100)} = ln(100), {fn LOG10(100)}, log(2, 8) => 2.0|0.0|true|2.0|3.0
                {fn RAND(7)} = {fn RAND(7)}, {fn RAND(7)} = {fn RAND(8)} => true|false
                length('ab  '), {fn LENGTH('ab  ')} => 4|2
                dayofweek(DATE '2024-01-07'), {fn DAYOFWEEK({d '2024-01-07'})} => 0|1
                {fn LOCATE('b', 'abab', 3)}, {fn INSERT('abc', 2, 1, 'XY')}, {fn SOUNDEX('Robert')} => 4|aXYc|R163
                {fn DIFFERENCE('Robert', 'Rupert')}, {fn CONVERT('12', SQL_INTEGER)} + 1, {fn USER()} => 4|13|legacyfmt
                {fn TIMESTAMPADD(SQL_TSI_FRAC_SECOND, 1, {ts '2024-01-02 00:00:00'})} => 2024-01-02 00:00:00.000000001
                """);
    }

    private long count(String source, Object parameter) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT count(*) FROM " + source)) {
            statement.setObject(1, parameter);
            ResultSet result = statement.executeQuery();
            result.next();
            return result.getLong(1);
        }
    }
}
