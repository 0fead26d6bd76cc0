SET autoinstall_known_extensions = false;
SET threads = 1;
SET TimeZone = 'UTC';
SET default_null_order = 'nulls_last_on_asc_first_on_desc';

-- One of the choices, or NULL for one row in eight. The salt keeps the columns independent.
CREATE MACRO dice(id, salt, sides) AS (md5_number_lower(id || salt) % sides)::BIGINT;
CREATE MACRO pick(id, salt, choices) AS
    CASE WHEN dice(id, salt || '?', 8) > 0 THEN choices[1 + dice(id, salt, len(choices))] END;

CREATE TABLE samples AS
SELECT id::INTEGER AS id,
    pick(id, 'k', range(6))::SMALLINT AS k,
    pick(id, 'i', range(-4, 13))::INTEGER AS i,
    pick(id, 'j', range(-1000, 1000, 37) || [0, 0, 1, -1, 7, 12])::BIGINT AS j,
    pick(id, 'w', [2147483647, -2147483648, 2000000000, 0, 1, -1, 65536])::INTEGER AS w,
    pick(id, 'l', ['9223372036854775807', '-9223372036854775808', '9223372036854775806', '9007199254740993',
        '9007199254740992', '-4294967296', '2147483647', '0', '1', '-1'])::BIGINT AS l,
    pick(id, 'm', ['0', '0.01', '-0.01', '0.5', '1.5', '2.5', '-2.5', '1', '7', '19.99', '-100.05', '1234.56',
        '99999.99'])::DECIMAL(7, 2) AS m,
    pick(id, 'n', ['0', '0.0001', '0.005', '-0.4999', '1', '1.5', '2.675', '3.1416', '-12.3456', '999.9995'])
        ::DECIMAL(8, 4) AS n,
    pick(id, 'h', ['0', '0.0000000001', '-0.0000000001', '1.5', '922337203.6854775807', '922337203.6854775808',
        '-922337203.6854775809', '12345678901234567890.0123456789', '9999999999999999999999999.9999999999',
        '-9999999999999999999999999.9999999999'])::DECIMAL(38, 10) AS h,
    -- Eighths, whose sums are the same in any order.
    (pick(id, 'x', range(-80, 200, 7) || [0, 4, 8, 12, 20, -20]) / 8)::DOUBLE AS x,
    pick(id, 'y', ['nan', 'inf', '-inf', '0', '-0.0', '1.7976931348623157e308', '-1e308', '5e-324', '0.1', '1',
        '1.5', '-2.5', '1e15', '9007199254740992', '3.141592653589793'])::DOUBLE AS y,
    pick(id, 'r', ['0', '0.25', '-1.5', '7', '16777216', '0.1', '3.4e38', 'nan'])::FLOAT AS r,
    pick(id, 'b', [true, false]) AS b,
    pick(id, 's', ['', ' ', 'a', 'A', 'ab', 'abc', 'abcabc', 'a,b,,c', '  padded  ', '100%', 'a_b', 'it''s', 'naïve',
        'ÉCOLE', '日本語', 'a😀b', '😀', 'Ａ', 'back\slash', 'The quick brown fox jumps over the lazy dog']) AS s,
    pick(id, 'c', ['a', 'b', 'ab', 'A', 'é', '']) AS c,
    pick(id, 'g', ['0', '7', '-12', ' 42 ', '1.5', '-2.5', '1e2', '300', 'x', '', '99999999999']) AS g,
    pick(id, 'o', ['{"a":1,"b":{"c":[10,20,30]},"s":"é\"x"}', '{"a":null,"s":""}', '{"a":"one","b":{"c":[]}}',
        '[1,"two",{"a":3}]', '[]', '{}', '7', '"text"']) AS o,
    pick(id, 'd', ['1900-03-01', '1969-12-31', '1970-01-01', '1999-12-31', '2000-01-01', '2000-02-29', '2020-12-31',
        '2021-01-03', '2023-01-31', '2024-01-02', '2024-02-29', '2024-03-31', '2024-12-30', '2100-02-28'])::DATE AS d,
    pick(id, 'ts', ['1899-12-31 23:59:59.999999', '1969-12-31 23:59:59.999999', '1970-01-01', '2000-01-01',
        '1999-12-31 23:59:59.9995', '2000-01-01 00:00:00.000001', '2018-11-04 00:30:00', '2024-01-02',
        '2024-01-02 09:30:00', '2024-01-02 09:30:00.000001', '2024-01-02 09:30:00.000999', '2024-01-02 09:30:00.001',
        '2024-01-31 12:00:00.5', '2024-02-29 23:59:59.123456', '2024-03-31 02:30:00', '2024-10-27 01:30:00',
        '2262-04-12 00:00:00'])::TIMESTAMP AS ts,
    pick(id, 'f', ['0001-01-01', '0001-01-01 00:00:00.000001', '0099-06-15 12:00:00', '1500-02-28 01:02:03',
        '1677-09-21 00:12:43', '2024-01-02 09:30:00', '2292-04-11', '9999-12-31 23:59:59.999999'])::TIMESTAMP AS f,
    pick(id, 'tm', ['00:00:00', '00:00:00.000001', '09:30:00', '09:30:00.000999', '09:30:00.001', '12:00:00.5',
        '16:45:30', '23:59:59.999999'])::TIME AS tm
FROM range(5000) AS ids(id);

CREATE TABLE t AS FROM samples WHERE id < 150;
CREATE TABLE u AS FROM samples WHERE id BETWEEN 140 AND 169;
CREATE TABLE v AS FROM samples;

-- DuckDB computes in microseconds, so here the times of the q table are plain numbers of nanoseconds.
CREATE TABLE tick AS
SELECT id, date, pick(id, 'sym', ['AB', 'CD', 'EF', 'GH']) AS sym, time, epoch_ns(date::TIMESTAMP) + time AS stamp,
    (pick(id, 'price', range(800, 900)) / 8)::DOUBLE AS price, pick(id, 'size', range(1, 50))::INTEGER AS size
FROM (
    SELECT id, DATE '2024-01-02' + (id // 100)::INTEGER AS date,
        -- No two are equal, and many are less than a microsecond apart.
        34200000000000 + pick(id, 'time', [0, 1000, 1000000, 999999900, 59999999900, 3600000000000]) + id AS time
    FROM range(300) AS ids(id));
