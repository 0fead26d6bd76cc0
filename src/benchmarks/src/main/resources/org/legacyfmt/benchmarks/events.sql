/* Queries on the tables of create-events.sql. A name starts with its family. Large results are summed up, so that the time is the engine's. */

-- scan: full aggregate
SELECT count(*), sum(quantity), sum(price), avg(score), min(happened), max(weight) FROM events

-- scan: filtered sum
SELECT count(*), sum(price * quantity) FROM events WHERE price BETWEEN 100 AND 200 AND quantity < 25

-- scan: one month
SELECT count(*), sum(price) FROM events WHERE sold BETWEEN DATE '2022-03-01' AND DATE '2022-03-31'

-- scan: look up an id
SELECT id, token, price, url FROM events WHERE id = 4321

-- scan: look up a token
SELECT id, price FROM events WHERE token = 'a9b7ba70783b617e9998dc4dd82eb3c5'

-- scan: IN, OR and NULL
SELECT count(*), sum(quantity) FROM events
WHERE (country IN ('country 3', 'country 17', 'country 90') OR discount IS NULL) AND channel <> 'app' AND NOT returned

-- scan: CASE and coalesce
SELECT sum(CASE WHEN quantity > 25 THEN price WHEN returned THEN -price ELSE 0 END),
    sum(price * (1 - coalesce(discount, 0))), sum(greatest(quantity, 10)), count(nullif(channel, 'web'))
FROM events

-- scan: revenue after discount in two countries
SELECT channel, sum(price * quantity * (1 - coalesce(discount, 0))) FROM events
WHERE country IN ('country 3', 'country 17') GROUP BY 1 ORDER BY 1

-- scan: list of ids
SELECT count(*) FROM events WHERE account IN (1, 5, 99, 1000, 2000, 30000, 40000, 123456, 222222, 444444, 666666, 999999)

-- scan: a week's orders by day
SELECT sold, channel, count(*), avg(weight) FROM events WHERE sold >= DATE '2023-05-01' AND sold < DATE '2023-05-08'
GROUP BY 1, 2 ORDER BY 1, 2

-- scan: one account's history
SELECT id, sold, price, country FROM events WHERE account = 777 ORDER BY id

-- group: few
SELECT channel, count(*), sum(price), avg(score) FROM events GROUP BY 1 ORDER BY 1

-- group: three keys
SELECT count(*), max(n), sum(total) FROM (
    SELECT country, channel, quantity, count(*) AS n, sum(price) AS total FROM events GROUP BY 1, 2, 3) t

-- group: many, skewed
SELECT account, count(*), sum(price) AS spent FROM events GROUP BY 1 ORDER BY spent DESC, account LIMIT 10

-- group: a group for each row
SELECT count(*), max(n), max(total) FROM (SELECT token, count(*) AS n, sum(price) AS total FROM events GROUP BY 1) t

-- group: long text
SELECT url, count(*) AS n FROM events WHERE quantity > 20 GROUP BY 1 ORDER BY n DESC, url LIMIT 10

-- group: collated text
SELECT count(*), max(n), max(total) FROM (SELECT surname, count(*) AS n, sum(price) AS total FROM events GROUP BY 1) t

-- group: HAVING and FILTER
SELECT product, count(*) FILTER (WHERE returned), sum(price) FILTER (WHERE channel = 'web') FROM events
GROUP BY 1 HAVING count(*) > 2 ORDER BY 1 LIMIT 100

-- group: ROLLUP
SELECT country, channel, grouping(country, channel) AS level, sum(price) FROM events
GROUP BY ROLLUP (country, channel) ORDER BY 3, 1, 2

-- group: CUBE
SELECT count(*), sum(n), sum(total) FROM (
    SELECT count(*) AS n, sum(price) AS total FROM events GROUP BY CUBE (country, channel, returned)) t

-- group: accounts by their number of orders
SELECT orders, count(*) FROM (SELECT account, count(*) AS orders FROM events GROUP BY 1) a GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20

-- group: score histogram
SELECT floor(score / 5), count(*), min(weight), max(weight) FROM events WHERE score IS NOT NULL GROUP BY 1 ORDER BY 1

-- group: bought twice on a day
SELECT count(*) FROM (SELECT account, sold, product FROM events GROUP BY 1, 2, 3 HAVING count(*) > 1) t

-- group: two grouping sets
SELECT country, channel, count(*), sum(quantity) FROM events GROUP BY GROUPING SETS (country, channel) ORDER BY 3 DESC, 4, 1, 2

-- group: basket sizes in the app
SELECT quantity, count(*), min(price), max(price) FROM events WHERE channel = 'app' AND NOT returned GROUP BY 1 ORDER BY 1

-- group: yearly revenue of a product range
SELECT CAST(extract(year FROM sold) AS int), sum(price * quantity), count(discount) FROM events WHERE product BETWEEN 100 AND 900
GROUP BY 1 ORDER BY 1

-- group: missing values by country
SELECT country, sum(CASE WHEN score IS NULL THEN 1 ELSE 0 END), sum(CASE WHEN product IS NULL OR channel IS NULL THEN 1 ELSE 0 END)
FROM events GROUP BY 1 ORDER BY 1

-- group: products that are returned most
SELECT product, count(*) FILTER (WHERE returned) * 1e0 / count(*) AS rate FROM events GROUP BY 1 HAVING count(*) >= 2
ORDER BY rate DESC, product LIMIT 25
--   hyperd: * 1e0 => * CAST(1 AS double precision)

-- group: daily sales of each product
SELECT count(*), max(units) FROM (SELECT sold, product, sum(quantity) AS units FROM events GROUP BY 1, 2) t

-- group: accounts that stayed a year
SELECT count(*), sum(spent) FROM (SELECT account, sum(price) AS spent FROM events GROUP BY 1 HAVING max(sold) - min(sold) > 365) t

-- group: codes that repeat
SELECT count(*), max(n) FROM (SELECT digits, count(*) AS n FROM events WHERE quantity > 15 GROUP BY 1 HAVING count(*) > 1) t

-- group: subtotals by quarter
SELECT quarter, channel, grouping(quarter, channel) AS level, sum(quantity)
FROM (SELECT CAST(date_trunc('quarter', sold) AS date) AS quarter, channel, quantity FROM events) t
GROUP BY ROLLUP (quarter, channel) ORDER BY 3, 1, 2

-- distinct: count
SELECT count(DISTINCT account) FROM events

-- distinct: two counts by group
SELECT country, count(DISTINCT account), count(DISTINCT product) FROM events GROUP BY 1 ORDER BY 1

-- distinct: large
SELECT count(*) FROM (SELECT DISTINCT account, product, sold FROM events) t

-- distinct: monthly active accounts
SELECT CAST(date_trunc('month', sold) AS date), count(DISTINCT account) FROM events GROUP BY 1 ORDER BY 1

-- distinct: pairs
SELECT count(DISTINCT (product, quantity)) FROM events
--   hyperd: cannot

-- distinct: products sold in each channel
SELECT channel, count(DISTINCT product), count(DISTINCT sold) FROM events WHERE price > 300 GROUP BY 1 ORDER BY 1

-- aggregate: stddev and corr
SELECT channel, stddev_samp(score), var_pop(weight), corr(score, weight) FROM events GROUP BY 1 ORDER BY 1
--   hyperd: cannot

-- aggregate: stddev of many groups
SELECT count(*), sum(spread) FROM (SELECT product, stddev_samp(weight) AS spread FROM events GROUP BY 1) t

-- aggregate: extremes of text
SELECT country, min(token), max(url), bool_or(returned) FROM events GROUP BY 1 ORDER BY 1

-- aggregate: median of all
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY score) FROM events

-- aggregate: median by product
SELECT product, percentile_cont(0.5) WITHIN GROUP (ORDER BY weight) FROM events GROUP BY 1 ORDER BY 1

-- aggregate: percentiles by channel
SELECT channel, percentile_disc(0.1) WITHIN GROUP (ORDER BY price), percentile_disc(0.9) WITHIN GROUP (ORDER BY price),
    percentile_cont(0.99) WITHIN GROUP (ORDER BY score)
FROM events GROUP BY 1 ORDER BY 1

-- aggregate: string_agg
SELECT count(*), sum(length(list)) FROM (SELECT account, string_agg(channel, ',') AS list FROM events GROUP BY 1) t
--   hyperd: cannot

-- aggregate: ordered string_agg
SELECT count(*), max(list) FROM (
    SELECT account, string_agg(country, ',' ORDER BY price, id) AS list FROM events WHERE quantity > 10 GROUP BY 1) t
--   hyperd: cannot

-- aggregate: arg_max and mode
SELECT country, arg_max(id, score), mode(quantity) FROM events WHERE country < 'country 1' GROUP BY 1 ORDER BY 1
--   hyperd: cannot

-- aggregate: quartiles by country
SELECT country, percentile_disc(0.25) WITHIN GROUP (ORDER BY price), percentile_disc(0.75) WITHIN GROUP (ORDER BY price)
FROM events GROUP BY 1 ORDER BY 1

-- aggregate: least text of many groups
SELECT count(*), max(first) FROM (SELECT account, min(country) AS first FROM events GROUP BY 1) t

-- aggregate: arg_max of many groups
SELECT sum(latest) FROM (SELECT account, arg_max(price, id) AS latest FROM events GROUP BY 1) t
--   hyperd: cannot

-- aggregate: weight percentiles by month
SELECT CAST(extract(month FROM sold) AS int), percentile_cont(0.5) WITHIN GROUP (ORDER BY weight),
    percentile_cont(0.95) WITHIN GROUP (ORDER BY weight)
FROM events GROUP BY 1 ORDER BY 1

-- aggregate: variance of scores by size
SELECT quantity, var_samp(score), avg(score) FROM events WHERE discount IS NULL GROUP BY 1 ORDER BY 1

-- aggregate: extremes of whole columns
SELECT min(sold), max(sold), max(id), count(*) FROM events

-- sort: top-N
SELECT id, price, url FROM events ORDER BY price DESC, id LIMIT 10

-- sort: top-N by collated text
SELECT id, price FROM events ORDER BY surname DESC, id LIMIT 100

-- sort: deep page by text
SELECT id FROM events ORDER BY token LIMIT 10 OFFSET 5000

-- sort: whole sort
SELECT id, weight FROM events ORDER BY weight, id OFFSET 7999990

-- sort: best scores of a year
SELECT id, score, url FROM events WHERE happened >= TIMESTAMP '2022-01-01' AND happened < TIMESTAMP '2023-01-01' AND score IS NOT NULL
ORDER BY score DESC, id LIMIT 500

-- sort: cheapest heavy orders
SELECT id, price, weight, country FROM events WHERE weight > 90 ORDER BY price, id LIMIT 200

-- sort: last page by country and time
SELECT id FROM events WHERE quantity > 10 ORDER BY country DESC, happened, id OFFSET 4400000

-- sort: latest rows
SELECT id, happened, country, price FROM events ORDER BY happened DESC LIMIT 20

-- join: star
SELECT category, segment, count(*), sum(price) FROM events e
JOIN products p ON p.id = e.product JOIN accounts a ON a.id = e.account
WHERE list_price > 500 GROUP BY 1, 2 ORDER BY 1, 2

-- join: large join
SELECT count(*), sum(a.price - b.price) FROM events a JOIN events b ON b.id = a.id + a.quantity

-- join: text keys
SELECT segment, count(*) FROM events e JOIN accounts a ON a.first_token = e.token GROUP BY 1 ORDER BY 1

-- join: left, with NULL keys
SELECT category, count(*) FROM events e LEFT JOIN products p ON p.id = e.product AND p.list_price < e.price
GROUP BY 1 ORDER BY 1

-- join: full
SELECT count(*), count(a.id), count(e.id) FROM accounts a
FULL JOIN (SELECT id, account FROM events WHERE returned) e ON e.account = a.id + 1000

-- join: EXISTS and NOT EXISTS
SELECT segment, count(*) FROM accounts a
WHERE EXISTS (SELECT 1 FROM events WHERE account = a.id AND price > 1000)
    AND NOT EXISTS (SELECT 1 FROM events WHERE account = a.id AND returned)
GROUP BY 1 ORDER BY 1

-- join: range
SELECT p.id, count(*), sum(price) FROM events e JOIN promotions p ON e.sold BETWEEN p.first_day AND p.last_day
GROUP BY 1 ORDER BY 1

-- join: correlated average
SELECT count(*) FROM events e WHERE weight > 1.5 * (SELECT avg(weight) FROM events WHERE product = e.product)

-- join: cohorts
SELECT extract(year FROM f.first_day), extract(year FROM e.sold), count(*)
FROM events e JOIN (SELECT account, min(sold) AS first_day FROM events GROUP BY 1) f ON f.account = e.account
GROUP BY 1, 2 ORDER BY 1, 2

-- join: sold above the list price
SELECT p.category, count(*), sum(e.price - p.list_price) FROM events e JOIN products p ON p.id = e.product
WHERE e.price > p.list_price GROUP BY 1 ORDER BY 1

-- join: parents of products
SELECT q.category, a.segment, sum(e.quantity)
FROM events e JOIN products p ON p.id = e.product JOIN products q ON q.id = p.parent JOIN accounts a ON a.id = e.account
WHERE a.opened < DATE '2016-01-01' GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 20

-- join: accounts without returns
SELECT segment, count(*) FROM accounts WHERE id NOT IN (SELECT account FROM events WHERE returned) GROUP BY 1 ORDER BY 1

-- join: pairs of orders
SELECT count(*), sum(b.quantity) FROM events a JOIN events b ON b.account = a.account AND b.sold = a.sold AND b.id > a.id
WHERE a.returned AND a.account > 1000

-- join: above the overall mean
SELECT count(*), max(id) FROM events WHERE weight > (SELECT 1.9 * avg(weight) FROM events) AND NOT returned

-- join: lateral top two
SELECT sum(x.price) FROM products p, LATERAL (SELECT price FROM events WHERE product = p.id ORDER BY price DESC LIMIT 2) x

-- join: all pairs
SELECT count(*) FROM products a, products b WHERE a.list_price + b.list_price > 3900

-- join: patterns
SELECT count(*) FROM events e JOIN products p ON e.url LIKE '%/' || p.id || '/%' WHERE p.id < 50 AND e.id < 100000

-- join: revenue by year of opening
SELECT CAST(extract(year FROM a.opened) AS int), count(*), sum(e.price) FROM events e JOIN accounts a ON a.id = e.account
WHERE e.channel = 'shop' GROUP BY 1 ORDER BY 1

-- join: categories in one country
SELECT p.category, sum(e.quantity), count(DISTINCT e.account) FROM events e JOIN products p ON p.id = e.product
WHERE e.country = 'country 5' GROUP BY 1 ORDER BY 1

-- join: products not sold in a month
SELECT count(*) FROM products p
LEFT JOIN (SELECT DISTINCT product FROM events WHERE sold BETWEEN DATE '2021-02-01' AND DATE '2021-02-28') s ON s.product = p.id
WHERE s.product IS NULL

-- join: returns during promotions
SELECT count(*), sum(price) FROM events e
WHERE returned AND EXISTS (SELECT 1 FROM promotions p WHERE e.sold >= p.first_day AND e.sold <= p.last_day)

-- join: orders larger than their country's mean
SELECT e.channel, count(*) FROM events e JOIN (SELECT country, avg(quantity) AS usual FROM events GROUP BY 1) c USING (country)
WHERE e.quantity > 2 * c.usual GROUP BY 1 ORDER BY 1

-- join: the next order after a return
SELECT b.channel, count(*), sum(b.price) FROM events a JOIN events b ON b.id = a.id + 1 WHERE a.returned GROUP BY 1 ORDER BY 1

-- set: INTERSECT and EXCEPT
SELECT count(*) FROM (
    SELECT account FROM events WHERE channel = 'web' INTERSECT SELECT account FROM events WHERE channel = 'app'
    EXCEPT SELECT account FROM events WHERE returned) t

-- set: UNION
SELECT count(*) FROM (
    SELECT account, sold FROM events WHERE quantity > 30 UNION SELECT id, opened FROM accounts) t

-- set: accounts lost in the last year
SELECT count(*) FROM (
    SELECT account FROM events WHERE sold < DATE '2023-01-01' EXCEPT SELECT account FROM events WHERE sold >= DATE '2023-01-01') t

-- with: used twice
WITH daily AS (SELECT sold, country, sum(price) AS total FROM events GROUP BY 1, 2)
SELECT count(*), sum(a.total - b.total) FROM daily a JOIN daily b ON b.sold = a.sold - 7 AND b.country = a.country

-- with: recursive
WITH RECURSIVE tree (id, depth) AS (
    SELECT id, 0 FROM products WHERE parent IS NULL
    UNION ALL SELECT p.id, depth + 1 FROM products p JOIN tree t ON p.parent = t.id)
SELECT depth, count(*) FROM tree JOIN events ON product = tree.id GROUP BY 1 ORDER BY 1

-- with: best products of each category
WITH sales AS (SELECT product, sum(price) AS total FROM events GROUP BY 1)
SELECT category, product, total FROM (
    SELECT category, product, total, row_number() OVER (PARTITION BY category ORDER BY total DESC, product) AS place
    FROM sales JOIN products p ON p.id = product) t
WHERE place <= 2 ORDER BY 1, 2

-- window: share of all
SELECT max(share), min(share) FROM (SELECT weight / sum(weight) OVER () AS share FROM events) t

-- window: few large partitions
SELECT count(*) FROM (SELECT score, avg(score) OVER (PARTITION BY channel) AS usual FROM events) t WHERE score > usual

-- window: running total
SELECT max(total), min(total), sum(total) FROM (SELECT sum(quantity) OVER (ORDER BY id) AS total FROM events) t

-- window: running maximum by country
SELECT sum(best) FROM (SELECT max(price) OVER (PARTITION BY country ORDER BY happened, id) AS best FROM events) t

-- window: rank by account
SELECT sum(place) FROM (SELECT rank() OVER (PARTITION BY account ORDER BY price DESC) AS place FROM events) t

-- window: top three for each product
SELECT count(*), sum(id) FROM (
    SELECT id, row_number() OVER (PARTITION BY product ORDER BY price DESC, id) AS place FROM events) t
WHERE place <= 3

-- window: lag and lead
SELECT sum(abs(price - earlier)), count(later) FROM (
    SELECT price, lag(price) OVER w AS earlier, lead(channel) OVER w AS later FROM events
    WINDOW w AS (PARTITION BY account ORDER BY id)) t

-- window: moving average
SELECT sum(smooth), sum(low) FROM (
    SELECT avg(weight) OVER w AS smooth, min(weight) OVER w AS low FROM events
    WINDOW w AS (PARTITION BY product ORDER BY id ROWS BETWEEN 19 PRECEDING AND CURRENT ROW)) t

-- window: ntile
SELECT tile, count(*), max(weight) FROM (SELECT weight, ntile(10) OVER (ORDER BY weight) AS tile FROM events) t
GROUP BY 1 ORDER BY 1

-- window: latest order of each account
SELECT channel, count(*)
FROM (SELECT channel, row_number() OVER (PARTITION BY account ORDER BY id DESC) AS n FROM events) t WHERE n = 1 GROUP BY 1 ORDER BY 1

-- window: gaps between orders
SELECT count(*), max(gap) FROM (SELECT sold - lag(sold) OVER (PARTITION BY product ORDER BY id) AS gap FROM events) t WHERE gap > 2

-- window: week on week
SELECT sold, total, total - lag(total, 7) OVER (ORDER BY sold)
FROM (SELECT sold, sum(price) AS total FROM events GROUP BY 1) d ORDER BY 1

-- window: spending so far
SELECT count(*) FROM (SELECT sum(price) OVER (PARTITION BY account ORDER BY id) AS so_far FROM events) t WHERE so_far > 5000

-- window: switches of channel
SELECT before, channel, count(*) FROM (
    SELECT channel, lag(channel) OVER (PARTITION BY account ORDER BY id) AS before FROM events WHERE sold >= DATE '2022-07-01') t
GROUP BY 1, 2 ORDER BY 1, 2

-- window: thirty-day mean of daily revenue
SELECT country, max(smooth) FROM (
    SELECT country, avg(total) OVER (PARTITION BY country ORDER BY sold ROWS 29 PRECEDING) AS smooth
    FROM (SELECT country, sold, sum(weight) AS total FROM events GROUP BY 1, 2) d) t
GROUP BY 1 ORDER BY 1

-- window: the top hundredth of each channel
SELECT channel, count(*), min(price) FROM (
    SELECT channel, price, cume_dist() OVER (PARTITION BY channel ORDER BY price) AS share FROM events) t
WHERE share > 0.99 GROUP BY 1 ORDER BY 1

-- window: rolling count of products
SELECT country, max(n) FROM (
    SELECT country, count(DISTINCT product) OVER (PARTITION BY country ORDER BY id ROWS 500 PRECEDING) AS n FROM events WHERE returned) t
GROUP BY 1 ORDER BY 1
--   hyperd: cannot

-- window: least code so far
SELECT count(DISTINCT least_code) FROM (
    SELECT min(digits) OVER (PARTITION BY product ORDER BY id) AS least_code FROM events WHERE quantity > 20) t

-- text: LIKE
SELECT count(*) FROM events WHERE url LIKE '%item-77%'

-- text: ILIKE on long text
SELECT count(*) FROM events WHERE review ILIKE '%IN 12 DAYS%'

-- text: collated equality
SELECT count(*), sum(price) FROM events WHERE surname = 'BeAnAnAn'

-- text: regular expression
SELECT count(*) FROM events WHERE url ~ 'site[0-9]*7\.example/catalogue/1[0-9]/'
--   DuckDB: url ~ 'site[0-9]*7\.example/catalogue/1[0-9]/' => regexp_matches(url, 'site[0-9]*7\.example/catalogue/1[0-9]/')

-- text: regexp_replace
SELECT regexp_replace(url, '^https://([^/]+)/.*$', '\1') AS host, count(*) AS n FROM events WHERE quantity > 25
GROUP BY 1 ORDER BY n DESC, host LIMIT 10

-- text: split_part and replace
SELECT split_part(url, '/', 5) AS shelf, sum(length(replace(url, 'catalogue', 'c'))) FROM events GROUP BY 1 ORDER BY 1

-- text: upper, substring and concatenation
SELECT upper(substring(token, 1, 2)) || '-' || channel AS code, count(*), sum(position('a' IN token)) FROM events
GROUP BY 1 ORDER BY 1

-- text: trim, pad and length
SELECT sum(length(review)), max(lpad(trim(LEADING '1' FROM digits), 10, '0')) FROM events

-- text: md5
SELECT max(md5(digits)) FROM events WHERE quantity > 25

-- text: JSON
SELECT sum(CAST(attributes ->> 'size' AS int)) FROM events
--   hyperd: attributes ->> => CAST(attributes AS json) ->>

-- text: split and unnest
SELECT count(*), count(DISTINCT word) FROM (
    SELECT unnest(string_split(review, ' ')) AS word FROM events WHERE quantity > 40) t
--   hyperd: cannot

-- text: hosts
SELECT split_part(url, '/', 3) AS host, count(*) FROM events WHERE quantity > 25 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10

-- text: words in reviews
SELECT count(*), sum(length(review)) FROM events WHERE position('in 1 days' IN review) > 0 OR review LIKE 'an%'

-- text: token prefixes
SELECT left(token, 3), count(*), max(token) FROM events GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10

-- text: digits that end in 42
SELECT count(*), min(id) FROM events WHERE right(digits, 2) = '42' AND length(digits) = 8

-- text: surnames in a range
SELECT count(*), count(DISTINCT surname) FROM events WHERE surname >= 'el' AND surname < 'ho'

-- text: concat_ws
SELECT max(concat_ws('-', country, channel, digits)) FROM events WHERE quantity > 20
--   hyperd: cannot

-- text: mobile pages
SELECT channel, count(*) FROM events WHERE url LIKE 'https://m.%' AND quantity < 5 GROUP BY 1 ORDER BY 1

-- text: reviews by their length
SELECT length(review) / 100, count(*) FROM events WHERE review IS NOT NULL GROUP BY 1 ORDER BY 1
--   DuckDB: / 100 => // 100

-- text: masked codes
SELECT count(DISTINCT substring(digits, 1, 2) || '****' || right(digits, 2)) FROM events

-- text: colours of returns
SELECT attributes ->> 'colour' AS colour, count(*) FROM events WHERE returned GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
--   hyperd: attributes ->> => CAST(attributes AS json) ->>

-- text: accounts of three surnames
SELECT count(DISTINCT account) FROM events WHERE surname IN ('anananan', 'beananan', 'elananan') AND quantity > 5

-- cast: from text
SELECT sum(CAST(digits AS bigint)), max(CAST(digits AS double precision)) FROM events

-- cast: to text
SELECT sum(length(CAST(id AS text) || CAST(price AS text))), max(CAST(sold AS text)) FROM events

-- cast: TRY_CAST
SELECT count(try_cast(left(token, 1) || digits AS bigint)) FROM events WHERE quantity > 20 AND token < 'e'

-- cast: timestamps to text
SELECT max(CAST(happened AS text)) FROM events WHERE quantity > 20

-- number: decimal division
SELECT CAST(sum(price / quantity) / count(*) AS decimal(12, 2)) FROM events

-- number: logarithms, roots and rounding
SELECT sum(ln(1 + weight) * sqrt(score)), sum(floor(weight / 7)), sum(round(price, 1)), sum(id % 7) FROM events

-- number: price bands with tax
SELECT floor(price * 1.2 / 250), count(*), sum(round(price * 1.2, 2)) FROM events GROUP BY 1 ORDER BY 1

-- number: distance from the mean
SELECT max(sqrt((score - 50) * (score - 50) + (weight - 50) * (weight - 50))), avg(abs(score - weight)) FROM events

-- time: date_trunc
SELECT date_trunc('month', happened), count(*), sum(price) FROM events GROUP BY 1 ORDER BY 1

-- time: extract
SELECT CAST(extract(dow FROM happened) AS int), CAST(extract(hour FROM happened) AS int), count(*) FROM events
GROUP BY 1, 2 ORDER BY 1, 2

-- time: to_char
SELECT to_char(happened, 'YYYY-MM'), count(*) FROM events GROUP BY 1 ORDER BY 1
--   DuckDB: to_char(happened, 'YYYY-MM') => strftime(happened, '%Y-%m')

-- time: adding months
SELECT max(happened + INTERVAL '3' MONTH), count(*) FILTER (WHERE happened + INTERVAL '1' MONTH > sold + 30) FROM events

-- time: AT TIME ZONE
SELECT CAST(extract(hour FROM happened AT TIME ZONE 'UTC' AT TIME ZONE 'America/New_York') AS int), count(*) FROM events
GROUP BY 1 ORDER BY 1

-- time: returns by weekday
SELECT extract(dow FROM happened) AS day, count(*), count(*) FILTER (WHERE returned) FROM events GROUP BY 1 ORDER BY 1

-- time: delivery dates
SELECT extract(quarter FROM sold + quantity), count(*) FROM events WHERE happened + INTERVAL '36 hours' < sold + 2 GROUP BY 1 ORDER BY 1

-- time: busiest hours
SELECT date_trunc('hour', happened), count(*), sum(quantity) FROM events GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 10

-- time: orders at night and at weekends
SELECT country, count(*) FROM events WHERE CAST(happened AS time) < TIME '06:00:00' OR extract(isodow FROM sold) > 5 GROUP BY 1 ORDER BY 1
