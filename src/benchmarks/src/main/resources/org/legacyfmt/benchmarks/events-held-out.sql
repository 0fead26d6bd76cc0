/* Queries on the tables of create-events.sql that no tuning has seen. Once one has guided a change, move it to events.sql. */

-- returns by weekday
SELECT extract(dow FROM happened) AS day, count(*), count(*) FILTER (WHERE returned) FROM events GROUP BY 1 ORDER BY 1

-- revenue after discount in two countries
SELECT channel, sum(price * quantity * (1 - coalesce(discount, 0))) FROM events
WHERE country IN ('country 3', 'country 17') GROUP BY 1 ORDER BY 1

-- accounts by their number of orders
SELECT orders, count(*) FROM (SELECT account, count(*) AS orders FROM events GROUP BY 1) a GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20

-- monthly active accounts
SELECT CAST(date_trunc('month', sold) AS date), count(DISTINCT account) FROM events GROUP BY 1 ORDER BY 1

-- cohorts
SELECT extract(year FROM f.first_day), extract(year FROM e.sold), count(*)
FROM events e JOIN (SELECT account, min(sold) AS first_day FROM events GROUP BY 1) f ON f.account = e.account
GROUP BY 1, 2 ORDER BY 1, 2

-- latest order of each account
SELECT channel, count(*)
FROM (SELECT channel, row_number() OVER (PARTITION BY account ORDER BY id DESC) AS n FROM events) t WHERE n = 1 GROUP BY 1 ORDER BY 1

-- gaps between orders
SELECT count(*), max(gap) FROM (SELECT sold - lag(sold) OVER (PARTITION BY product ORDER BY id) AS gap FROM events) t WHERE gap > 2

-- week on week
SELECT sold, total, total - lag(total, 7) OVER (ORDER BY sold)
FROM (SELECT sold, sum(price) AS total FROM events GROUP BY 1) d ORDER BY 1

-- score histogram
SELECT floor(score / 5), count(*), min(weight), max(weight) FROM events WHERE score IS NOT NULL GROUP BY 1 ORDER BY 1

-- quartiles by country
SELECT country, percentile_disc(0.25) WITHIN GROUP (ORDER BY price), percentile_disc(0.75) WITHIN GROUP (ORDER BY price)
FROM events GROUP BY 1 ORDER BY 1

-- hosts
SELECT split_part(url, '/', 3) AS host, count(*) FROM events WHERE quantity > 25 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10

-- words in reviews
SELECT count(*), sum(length(review)) FROM events WHERE position('in 1 days' IN review) > 0 OR review LIKE 'an%'

-- token prefixes
SELECT left(token, 3), count(*), max(token) FROM events GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10

-- digits that end in 42
SELECT count(*), min(id) FROM events WHERE right(digits, 2) = '42' AND length(digits) = 8

-- surnames in a range
SELECT count(*), count(DISTINCT surname) FROM events WHERE surname >= 'el' AND surname < 'ho'

-- sold above the list price
SELECT p.category, count(*), sum(e.price - p.list_price) FROM events e JOIN products p ON p.id = e.product
WHERE e.price > p.list_price GROUP BY 1 ORDER BY 1

-- parents of products
SELECT q.category, a.segment, sum(e.quantity)
FROM events e JOIN products p ON p.id = e.product JOIN products q ON q.id = p.parent JOIN accounts a ON a.id = e.account
WHERE a.opened < DATE '2016-01-01' GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 20

-- accounts without returns
SELECT segment, count(*) FROM accounts WHERE id NOT IN (SELECT account FROM events WHERE returned) GROUP BY 1 ORDER BY 1

-- bought twice on a day
SELECT count(*) FROM (SELECT account, sold, product FROM events GROUP BY 1, 2, 3 HAVING count(*) > 1) t

-- pairs of orders
SELECT count(*), sum(b.quantity) FROM events a JOIN events b ON b.account = a.account AND b.sold = a.sold AND b.id > a.id
WHERE a.returned AND a.account > 1000

-- two grouping sets
SELECT country, channel, count(*), sum(quantity) FROM events GROUP BY GROUPING SETS (country, channel) ORDER BY 3 DESC, 4, 1, 2

-- above the overall mean
SELECT count(*), max(id) FROM events WHERE weight > (SELECT 1.9 * avg(weight) FROM events) AND NOT returned

-- best scores of a year
SELECT id, score, url FROM events WHERE happened >= TIMESTAMP '2022-01-01' AND happened < TIMESTAMP '2023-01-01' AND score IS NOT NULL
ORDER BY score DESC, id LIMIT 500

-- delivery dates
SELECT extract(quarter FROM sold + quantity), count(*) FROM events WHERE happened + INTERVAL '36 hours' < sold + 2 GROUP BY 1 ORDER BY 1
