-- A power of a uniform number skews a key: the higher the power, the more rows share the first values.
CREATE TEMP MACRO skewed(i, stream, count, power) AS floor(count * noise(i, stream) ^ power)::int;
CREATE TEMP MACRO sometimes(i, stream, share, value) AS CASE WHEN noise(i, stream) < share THEN value END;
CREATE TEMP MACRO syllable(n) AS
    ['an', 'be', 'cor', 'dé', 'el', 'fa', 'gün', 'ho', 'is', 'jo', 'ka', 'lo', 'mi', 'nø', 'or', 'pe'][1 + n % 16];
CREATE TEMP MACRO word(n) AS syllable(n) || syllable(n // 16) || syllable(n // 256) || syllable(n // 4096);

CREATE TABLE events (
    id bigint, happened timestamp, sold date, account int, product int, country text, channel text, quantity int,
    price decimal(12, 2), discount decimal(4, 3), score double, weight double, returned boolean, token text, url text,
    review text, surname text COLLATE nocase.en_us, digits text, attributes text);

INSERT INTO events
SELECT
    i,
    TIMESTAMP '2021-01-01' + to_microseconds(floor((i + noise(i, 0)) * 94608e9 / $rows)::bigint) AS happened,
    happened::date,
    skewed(i, 1, $rows // 8, 3),
    sometimes(i, 2, 0.98, skewed(i, 3, 10000, 2)),
    'country ' || skewed(i, 4, 200, 4),
    sometimes(i, 5, 0.95, ['web', 'app', 'shop', 'phone', 'partner'][1 + skewed(i, 6, 5, 2)]),
    1 + skewed(i, 7, 50, 2),
    (1 + skewed(i, 8, 200000, 2)) * 0.01,
    sometimes(i, 9, 0.7, skewed(i, 10, 500, 1) * 0.001),
    sometimes(i, 11, 0.9, 100 * noise(i, 12)),
    skewed(i, 13, 100000, 1) / 1000,
    noise(i, 14) < 0.07,
    md5(i::text),
    'https://' || ['www', 'shop', 'm', 'help'][1 + skewed(i, 15, 4, 2)] || '.site' || skewed(i, 16, 3000, 3)
        || '.example/catalogue/' || skewed(i, 17, 400, 2) || '/item-' || skewed(i, 18, 1000000, 2) || '?ref=mail&page='
        || skewed(i, 19, 30, 3),
    sometimes(i, 20, 0.2, repeat(word(skewed(i, 21, 65536, 2)) || ' was ' || word(skewed(i, 22, 65536, 1))
        || ', and arrived in ' || skewed(i, 23, 40, 2) || ' days. ', 1 + skewed(i, 24, 10, 2))),
    CASE WHEN noise(i, 25) < 0.2 THEN upper(word(skewed(i, 26, 65536, 2))) ELSE word(skewed(i, 26, 65536, 2)) END,
    skewed(i, 27, 100000000, 1)::text,
    '{"size": ' || skewed(i, 28, 60, 1) || ', "colour": "' || word(skewed(i, 29, 3000, 2)) || '", "gift": false}'
FROM range($rows) s(i);

CREATE TABLE accounts AS
SELECT
    i::int AS id,
    'segment ' || skewed(i, 30, 12, 2) AS segment,
    DATE '2015-01-01' + skewed(i, 31, 2000, 1) AS opened,
    md5(i::text) AS first_token
FROM range($rows // 8) s(i);

CREATE TABLE products AS
SELECT
    i::int AS id,
    'category ' || skewed(i, 32, 40, 2) AS category,
    (skewed(i, 33, 200000, 1) * 0.01)::decimal(12, 2) AS list_price,
    CASE WHEN i > 0 THEN (i // 4)::int END AS parent
FROM range(10000) s(i);

CREATE TABLE promotions AS
SELECT i::int AS id, DATE '2021-01-01' + skewed(i, 34, 1095, 1) AS first_day, first_day + skewed(i, 35, 10, 1) AS last_day
FROM range(200) s(i);
