package org.legacyfmt.function;

import org.junit.jupiter.api.Test;

class CastsTest extends ExpressionTest {
    @Test
    void numbersRoundAndAreCheckedForRange() {
        assertResults("""
                2.5::int, (-2.5)::int, 2.5e0::int, 3.5e0::int, 1.005::decimal(4, 2) => 3|-3|2|4|1.01
                n::smallint FROM (VALUES -32768, 32767, NULL) v(n) => -32768;32767;null
                32768::smallint => error 22003
                99.995::decimal(4, 2) => error 22003
                9223372036854775807e0::bigint => error 22003
                (-9223372036854775808e0)::bigint => -9223372036854775808
                'NaN'::double::int => error 22003
                1e39::real => error 22003
                0.1e0::decimal(30, 25), 0.1::real, 0.1::real = 0.1 => 0.1000000000000000000000000|0.1|true
                """);
    }

    @Test
    void textIsReadStrictly() {
        assertResults("""
                ' 12 '::int, '1e3'::int, '1.5'::int, 'yes'::boolean, '-inf'::double => 12|1000|2|true|-Infinity
                true = 1, 0 = false, true IN (2, 3), 1 || 2 => true|true|false|12
                '12abc'::int => error 22018
                '1d'::double => error 22018
                ''::int => error 22018
                '2023-02-29'::date => error 22007
                '20240102'::date, '2024.01.02D09:30:00.5'::time => 2024-01-02|09:30:00.5
                '01/02/2024'::date => error 22007
                '{"a":'::json => error 22018
                TRY_CAST('x' AS INTEGER), TRY_CAST(300 AS TINYINT), TRY_CAST('7' AS INTEGER) => null|null|7
                'A0EEBC999C0B4EF8BB6D6BB9BD380A11'::uuid => a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
                """);
    }

    @Test
    void onlyCharIsPadded() {
        assertResults("""
                CASE WHEN n = 1 THEN 'a' ELSE 'abc' END || '.' FROM (VALUES 1, 2) v(n) => a.;abc.
                s = 'a'::char(3), s::char(2) = s, s = 'a' FROM (VALUES 'a ', 'b') v(s) => true|true|false;false|true|false
                s || '.' FROM (VALUES 'a', 'abc') v(s) => a.;abc.
                'a'::char(3), 'a'::char(3) = 'a', 'a😀c'::varchar(2), 'a ' = 'a' => a  |true|a😀|false
                """);
    }

    @Test
    void arraysCastElementByElement() {
        assertResults("""
                ARRAY[1.4, NULL, 2.5]::int[], ARRAY['2024-01-02']::date[] => [1,null,3]|["2024-01-02"]
                DATE '2024-01-02'::int => error 42804
                """);
    }
}
