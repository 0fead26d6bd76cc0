/* Queries on the tables of create-events.sql that no tuning has seen. Once one has guided a change, move it to events.sql. */

-- basket sizes in the app
SELECT quantity, count(*), min(price), max(price) FROM events WHERE channel = 'app' AND NOT returned GROUP BY 1 ORDER BY 1

-- yearly revenue of a product range
SELECT CAST(extract(year FROM sold) AS int), sum(price * quantity), count(discount) FROM events WHERE product BETWEEN 100 AND 900
GROUP BY 1 ORDER BY 1

-- a week's orders by day
SELECT sold, channel, count(*), avg(weight) FROM events WHERE sold >= DATE '2023-05-01' AND sold < DATE '2023-05-08'
GROUP BY 1, 2 ORDER BY 1, 2

-- one account's history
SELECT id, sold, price, country FROM events WHERE account = 777 ORDER BY id

-- missing values by country
SELECT country, sum(CASE WHEN score IS NULL THEN 1 ELSE 0 END), sum(CASE WHEN product IS NULL OR channel IS NULL THEN 1 ELSE 0 END)
FROM events GROUP BY 1 ORDER BY 1

-- products that are returned most
SELECT product, count(*) FILTER (WHERE returned) * 1e0 / count(*) AS rate FROM events GROUP BY 1 HAVING count(*) >= 2
ORDER BY rate DESC, product LIMIT 25
--   hyperd: * 1e0 => * CAST(1 AS double precision)

-- daily sales of each product
SELECT count(*), max(units) FROM (SELECT sold, product, sum(quantity) AS units FROM events GROUP BY 1, 2) t

-- accounts that stayed a year
SELECT count(*), sum(spent) FROM (SELECT account, sum(price) AS spent FROM events GROUP BY 1 HAVING max(sold) - min(sold) > 365) t

-- products sold in each channel
SELECT channel, count(DISTINCT product), count(DISTINCT sold) FROM events WHERE price > 300 GROUP BY 1 ORDER BY 1

-- codes that repeat
SELECT count(*), max(n) FROM (SELECT digits, count(*) AS n FROM events WHERE quantity > 15 GROUP BY 1 HAVING count(*) > 1) t

-- subtotals by quarter
SELECT quarter, channel, grouping(quarter, channel) AS level, sum(quantity)
FROM (SELECT CAST(date_trunc('quarter', sold) AS date) AS quarter, channel, quantity FROM events) t
GROUP BY ROLLUP (quarter, channel) ORDER BY 3, 1, 2

-- weight percentiles by month
SELECT CAST(extract(month FROM sold) AS int), percentile_cont(0.5) WITHIN GROUP (ORDER BY weight),
    percentile_cont(0.95) WITHIN GROUP (ORDER BY weight)
FROM events GROUP BY 1 ORDER BY 1

-- variance of scores by size
SELECT quantity, var_samp(score), avg(score) FROM events WHERE discount IS NULL GROUP BY 1 ORDER BY 1

-- cheapest heavy orders
SELECT id, price, weight, country FROM events WHERE weight > 90 ORDER BY price, id LIMIT 200

-- last page by country and time
SELECT id FROM events WHERE quantity > 10 ORDER BY country DESC, happened, id OFFSET 4400000

-- revenue by year of opening
SELECT CAST(extract(year FROM a.opened) AS int), count(*), sum(e.price) FROM events e JOIN accounts a ON a.id = e.account
WHERE e.channel = 'shop' GROUP BY 1 ORDER BY 1

-- categories in one country
SELECT p.category, sum(e.quantity), count(DISTINCT e.account) FROM events e JOIN products p ON p.id = e.product
WHERE e.country = 'country 5' GROUP BY 1 ORDER BY 1

-- products not sold in a month
SELECT count(*) FROM products p
LEFT JOIN (SELECT DISTINCT product FROM events WHERE sold BETWEEN DATE '2021-02-01' AND DATE '2021-02-28') s ON s.product = p.id
WHERE s.product IS NULL

-- returns during promotions
SELECT count(*), sum(price) FROM events e
WHERE returned AND EXISTS (SELECT 1 FROM promotions p WHERE e.sold >= p.first_day AND e.sold <= p.last_day)

-- orders larger than their country's mean
SELECT e.channel, count(*) FROM events e JOIN (SELECT country, avg(quantity) AS usual FROM events GROUP BY 1) c USING (country)
WHERE e.quantity > 2 * c.usual GROUP BY 1 ORDER BY 1

-- the next order after a return
SELECT b.channel, count(*), sum(b.price) FROM events a JOIN events b ON b.id = a.id + 1 WHERE a.returned GROUP BY 1 ORDER BY 1

-- accounts lost in the last year
SELECT count(*) FROM (
    SELECT account FROM events WHERE sold < DATE '2023-01-01' EXCEPT SELECT account FROM events WHERE sold >= DATE '2023-01-01') t

-- best products of each category
WITH sales AS (SELECT product, sum(price) AS total FROM events GROUP BY 1)
SELECT category, product, total FROM (
    SELECT category, product, total, row_number() OVER (PARTITION BY category ORDER BY total DESC, product) AS place
    FROM sales JOIN products p ON p.id = product) t
WHERE place <= 2 ORDER BY 1, 2

-- spending so far
SELECT count(*) FROM (SELECT sum(price) OVER (PARTITION BY account ORDER BY id) AS so_far FROM events) t WHERE so_far > 5000

-- switches of channel
SELECT before, channel, count(*) FROM (
    SELECT channel, lag(channel) OVER (PARTITION BY account ORDER BY id) AS before FROM events WHERE sold >= DATE '2022-07-01') t
GROUP BY 1, 2 ORDER BY 1, 2

-- thirty-day mean of daily revenue
SELECT country, max(smooth) FROM (
    SELECT country, avg(total) OVER (PARTITION BY country ORDER BY sold ROWS 29 PRECEDING) AS smooth
    FROM (SELECT country, sold, sum(weight) AS total FROM events GROUP BY 1, 2) d) t
GROUP BY 1 ORDER BY 1

-- the top hundredth of each channel
SELECT channel, count(*), min(price) FROM (
    SELECT channel, price, cume_dist() OVER (PARTITION BY channel ORDER BY price) AS share FROM events) t
WHERE share > 0.99 GROUP BY 1 ORDER BY 1

-- mobile pages
SELECT channel, count(*) FROM events WHERE url LIKE 'https://m.%' AND quantity < 5 GROUP BY 1 ORDER BY 1

-- reviews by their length
SELECT length(review) / 100, count(*) FROM events WHERE review IS NOT NULL GROUP BY 1 ORDER BY 1
--   DuckDB: / 100 => // 100

-- masked codes
SELECT count(DISTINCT substring(digits, 1, 2) || '****' || right(digits, 2)) FROM events

-- colours of returns
SELECT attributes ->> 'colour' AS colour, count(*) FROM events WHERE returned GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
--   hyperd: attributes ->> => CAST(attributes AS json) ->>

-- accounts of three surnames
SELECT count(DISTINCT account) FROM events WHERE surname IN ('anananan', 'beananan', 'elananan') AND quantity > 5

-- price bands with tax
SELECT floor(price * 1.2 / 250), count(*), sum(round(price * 1.2, 2)) FROM events GROUP BY 1 ORDER BY 1

-- distance from the mean
SELECT max(sqrt((score - 50) * (score - 50) + (weight - 50) * (weight - 50))), avg(abs(score - weight)) FROM events

-- busiest hours
SELECT date_trunc('hour', happened), count(*), sum(quantity) FROM events GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 10

-- orders at night and at weekends
SELECT country, count(*) FROM events WHERE CAST(happened AS time) < TIME '06:00:00' OR extract(isodow FROM sold) > 5 GROUP BY 1 ORDER BY 1
