/* Queries on the tables of create-events.sql that no tuning has seen. Once one has guided a change, move it to events.sql. */

-- discounted orders in the shop
SELECT count(*), sum(price * discount), max(quantity) FROM events WHERE channel = 'shop' AND discount > 0.25

-- light orders of one quarter
SELECT channel, count(*), avg(score) FROM events
WHERE happened >= TIMESTAMP '2022-10-01' AND happened < TIMESTAMP '2023-01-01' AND weight < 10 GROUP BY 1 ORDER BY 1

-- orders outside the largest countries
SELECT count(*), sum(quantity) FROM events WHERE country NOT IN ('country 0', 'country 1', 'country 2') AND product IS NOT NULL

-- one product's large orders
SELECT id, account, quantity, sold FROM events WHERE product = 4321 AND quantity > 30 ORDER BY id

-- a stretch of ids
SELECT count(*), avg(weight), count(review) FROM events WHERE id BETWEEN 2000 AND 900000

-- return rate by size and channel
SELECT quantity, channel, avg(CASE WHEN returned THEN 1.0 ELSE 0.0 END) > 0.07, count(*) FROM events GROUP BY 1, 2 ORDER BY 1, 2

-- best accounts by revenue
SELECT account, sum(price * quantity) AS revenue, count(*) FROM events GROUP BY 1 ORDER BY revenue DESC, account LIMIT 20

-- countries by day
SELECT count(*), max(n), min(mean) FROM (SELECT sold, country, count(*) AS n, avg(weight) AS mean FROM events GROUP BY 1, 2) t

-- revenue by discount
SELECT discount, count(*), sum(price) FROM events GROUP BY 1 ORDER BY 1

-- years side by side
SELECT product % 100, sum(CASE WHEN sold < DATE '2022-01-01' THEN price END),
    sum(CASE WHEN sold >= DATE '2022-01-01' AND sold < DATE '2023-01-01' THEN price END), sum(CASE WHEN sold >= DATE '2023-01-01' THEN price END)
FROM events GROUP BY 1 ORDER BY 1

-- favourite channels of accounts
SELECT count(*), max(n) FROM (SELECT account, channel, count(*) AS n FROM events GROUP BY 1, 2 HAVING count(*) > 2) t

-- returns in every combination
SELECT channel, returned, quantity > 25 AS bulk, grouping(channel, returned, quantity > 25) AS level, count(*) FROM events
GROUP BY CUBE (channel, returned, quantity > 25) ORDER BY 4, 1, 2, 3

-- buyers of each product range
SELECT product % 20, count(DISTINCT account) FROM events WHERE sold >= DATE '2023-01-01' GROUP BY 1 ORDER BY 1

-- different prices
SELECT count(DISTINCT price), count(DISTINCT weight) FROM events

-- days on which a country returned something
SELECT count(*) FROM (SELECT DISTINCT country, sold FROM events WHERE returned) t

-- accounts that never returned anything
SELECT count(*) FILTER (WHERE never), count(*) FILTER (WHERE scored) FROM (
    SELECT bool_and(NOT returned) AS never, bool_or(score > 99) AS scored FROM events GROUP BY account) t

-- spread of prices by quantity
SELECT quantity, stddev_pop(CAST(price AS double precision)), max(price) - min(price) FROM events GROUP BY 1 ORDER BY 1

-- ninetieth percentile by day
SELECT max(high), min(high) FROM (SELECT percentile_disc(0.9) WITHIN GROUP (ORDER BY weight) AS high FROM events GROUP BY sold) t

-- largest bills
SELECT id, account, price * quantity AS bill FROM events WHERE NOT returned ORDER BY bill DESC, id LIMIT 50

-- first tokens of a channel
SELECT token, sold FROM events WHERE channel = 'partner' ORDER BY token LIMIT 25

-- a deep page of accounts
SELECT account, id FROM events WHERE quantity < 4 ORDER BY account DESC, id LIMIT 100 OFFSET 1500000

-- segments by category
SELECT a.segment, p.category, count(*), sum(e.quantity) FROM events e JOIN accounts a ON a.id = e.account JOIN products p ON p.id = e.product
WHERE e.sold >= DATE '2023-07-01' GROUP BY 1, 2 ORDER BY 1, 2

-- orders of new accounts
SELECT e.channel, count(*) FROM events e JOIN accounts a ON a.id = e.account WHERE e.sold - a.opened < 400 GROUP BY 1 ORDER BY 1

-- margin by category
SELECT p.category, sum((e.price - p.list_price) * e.quantity) FROM events e LEFT JOIN products p ON p.id = e.product GROUP BY 1 ORDER BY 1

-- orders of dear products
SELECT country, count(*) FROM events WHERE product IN (SELECT id FROM products WHERE list_price > 1500) GROUP BY 1 ORDER BY 1

-- accounts without an order in the app
SELECT segment, count(*) FROM accounts a WHERE NOT EXISTS (SELECT 1 FROM events e WHERE e.account = a.id AND e.channel = 'app')
GROUP BY 1 ORDER BY 1

-- heaviest order of each product
SELECT count(*), sum(e.quantity) FROM events e JOIN (SELECT product, max(weight) AS most FROM events GROUP BY 1) m
ON m.product = e.product AND m.most = e.weight

-- returns that were ordered again
SELECT count(*) FROM events r WHERE r.returned AND r.quantity > 30
AND EXISTS (SELECT 1 FROM events e WHERE e.account = r.account AND e.product = r.product AND e.id > r.id)

-- sales on the first day of a promotion
SELECT p.id, count(*), sum(e.price) FROM promotions p JOIN events e ON e.sold = p.first_day GROUP BY 1 ORDER BY 1

-- orders by grandparent product
SELECT count(*), max(n) FROM (
    SELECT q.parent, count(*) AS n FROM events e JOIN products p ON p.id = e.product JOIN products q ON q.id = p.parent GROUP BY 1) t

-- products of both the phone and the partners
SELECT count(*) FROM (
    SELECT product, quantity FROM events WHERE channel = 'phone' INTERSECT SELECT product, quantity FROM events WHERE channel = 'partner') t

-- sales and refunds in one ledger
SELECT country, sum(amount) FROM (
    SELECT country, price AS amount FROM events UNION ALL SELECT country, -price FROM events WHERE returned) t
GROUP BY 1 ORDER BY 1

-- growth from month to month
WITH months AS (SELECT country, CAST(date_trunc('month', sold) AS date) AS start, sum(quantity) AS units FROM events GROUP BY 1, 2)
SELECT a.country, max(b.units - a.units) FROM months a
JOIN months b ON b.country = a.country AND b.start = CAST(a.start + INTERVAL '1' MONTH AS date) GROUP BY 1 ORDER BY 1

-- second orders
SELECT channel, count(*) FROM (SELECT channel, row_number() OVER (PARTITION BY account ORDER BY happened) AS place FROM events) t
WHERE place = 2 GROUP BY 1 ORDER BY 1

-- orders above their day's mean
SELECT count(*) FROM (SELECT weight, avg(weight) OVER (PARTITION BY sold) AS usual FROM events) t WHERE weight > 1.5 * usual

-- price changes of a product
SELECT count(*), max(change) FROM (
    SELECT lead(price) OVER (PARTITION BY product ORDER BY id) - price AS change FROM events WHERE channel = 'web') t
WHERE change > 0

-- peaks among neighbours
SELECT count(*) FROM (
    SELECT weight, max(weight) OVER (PARTITION BY country ORDER BY id ROWS BETWEEN 10 PRECEDING AND 10 FOLLOWING) AS peak FROM events) t
WHERE weight = peak

-- dense ranks of a day's prices
SELECT max(place), sum(place) FROM (
    SELECT dense_rank() OVER (PARTITION BY sold ORDER BY price DESC) AS place FROM events WHERE sold >= DATE '2023-01-01') t

-- later pages of results
SELECT count(*) FROM events WHERE url LIKE '%page=2_' AND sold >= DATE '2023-01-01'

-- first words of reviews
SELECT split_part(review, ' ', 1) AS word, count(*) FROM events WHERE review IS NOT NULL AND quantity > 10
GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10

-- countries by their number
SELECT CAST(substring(country, 9) AS int) % 10, count(*), sum(price) FROM events GROUP BY 1 ORDER BY 1

-- tokens that end alike
SELECT right(token, 3) AS ending, count(*) FROM events WHERE quantity > 5 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10

-- surnames at the end of the alphabet
SELECT count(*), count(DISTINCT product) FROM events WHERE surname >= 'or' AND returned

-- labels
SELECT max(label), min(label) FROM (SELECT upper(coalesce(channel, 'none')) || ':' || CAST(quantity AS text) AS label FROM events) t

-- codes as numbers
SELECT CAST(digits AS bigint) % 16, count(*) FROM events WHERE weight > 50 GROUP BY 1 ORDER BY 1

-- shipping cost
SELECT channel, sum(ceil(weight / 5) * 2.5 + greatest(quantity - 10, 0)) FROM events GROUP BY 1 ORDER BY 1

-- mean price of a unit
SELECT country, CAST(sum(price * (1 - coalesce(discount, 0))) / sum(quantity) AS decimal(12, 2)) FROM events GROUP BY 1 ORDER BY 1

-- orders by hour and weekday
SELECT CAST(extract(dow FROM happened) AS int), CAST(extract(hour FROM happened) AS int), count(*) FROM events GROUP BY 1, 2 ORDER BY 1, 2

-- orders due after the month's end
SELECT channel, count(*) FROM events WHERE extract(month FROM sold + quantity) <> extract(month FROM sold) GROUP BY 1 ORDER BY 1
