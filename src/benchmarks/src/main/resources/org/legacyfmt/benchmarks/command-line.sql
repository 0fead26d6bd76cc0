/* Queries on the tables of create-events.sql, whose values both engines print alike. */

-- first rows
SELECT id, country, price FROM events WHERE id < 10 ORDER BY id

-- few groups
SELECT country, count(*), sum(price) FROM events GROUP BY 1 ORDER BY 1

-- join
SELECT category, sum(quantity) FROM events e JOIN products p ON p.id = e.product GROUP BY 1 ORDER BY 1

-- top three for each
SELECT channel, id FROM events QUALIFY row_number() OVER (PARTITION BY channel ORDER BY price DESC, id) <= 3 ORDER BY 1, 2

-- many rows
SELECT id, sold, token, price FROM events WHERE quantity > 45 ORDER BY id
