-- Five sessions of six and a half hours. No two rows of a table share a time, and the busiest symbol has an eighth of them.
CREATE TEMP MACRO ticks(count, stream) AS TABLE
SELECT
    i,
    DATE '2024-01-08' + (i // (count // 5))::int AS date,
    date + INTERVAL '570' MINUTE
        + to_microseconds(floor((i % (count // 5) + 0.9 * noise(i, stream)) * 23400e6 / (count // 5))::bigint) AS time,
    floor(500 * noise(i, stream + 1) ^ 3)::int AS listing,
    round(20 + listing % 97 + 2 * sin(listing + i * 40 / count) + noise(i, stream + 2) / 5, 2) AS price
FROM range(count // 5 * 5) s(i);

CREATE TABLE trade AS
SELECT date, time, 'S' || (100 + listing) AS sym, price, 1 + floor(2000 * noise(i, 3) ^ 4)::bigint AS size,
    'X' || floor(8 * noise(i, 4) ^ 2)::int AS venue
FROM ticks($rows, 0)
ORDER BY date, listing, time;

CREATE TABLE quote AS
SELECT date, time, 'S' || (100 + listing) AS sym, price AS bid, round(price + 0.01 + noise(i, 13) / 10, 2) AS ask,
    100 * (1 + floor(50 * noise(i, 14) ^ 2)::bigint) AS bsize, 100 * (1 + floor(50 * noise(i, 15) ^ 2)::bigint) AS asize
FROM ticks(4 * $rows, 10)
ORDER BY date, listing, time;

CREATE TABLE listing AS SELECT 'S' || (100 + i) AS sym, 'sector ' || floor(12 * noise(i, 20))::int AS sector FROM range(500) s(i);
