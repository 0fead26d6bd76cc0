/* Queries on the tables of create-ticks.sql that no tuning has seen. Once one has guided a change, move it to ticks.sql. */

-- daily range
SELECT date, sym, max(price) - min(price), count(*) FROM trade GROUP BY 1, 2 ORDER BY 1, 2

-- book imbalance by quarter of an hour
SELECT time_bucket(INTERVAL '15 minutes', time), avg((bsize - asize) / (bsize + asize)::double) FROM quote
WHERE date = DATE '2024-01-11' GROUP BY 1 ORDER BY 1

-- venue share of block trades
SELECT venue, sum(size) FILTER (WHERE size >= 1000), sum(size) FROM trade GROUP BY 1 ORDER BY 1

-- upticks
SELECT sym, count(*) FILTER (WHERE price > before)
FROM (SELECT sym, price, lag(price) OVER (PARTITION BY date, sym ORDER BY time) AS before FROM trade) t GROUP BY 1 ORDER BY 1

-- longest silence
SELECT sym, max(epoch_us(time) - epoch_us(before))
FROM (SELECT sym, time, lag(time) OVER (PARTITION BY sym ORDER BY time) AS before FROM quote WHERE date = DATE '2024-01-09') t
GROUP BY 1 ORDER BY 1

-- trades outside the spread
SELECT t.venue, count(*) FROM trade t ASOF JOIN quote q ON q.date = t.date AND q.sym = t.sym AND q.time <= t.time
WHERE t.size > 1500 AND (t.price > q.ask OR t.price < q.bid) GROUP BY 1 ORDER BY 1

-- quotes for each trade
SELECT t.sym, q.n, t.n FROM (SELECT sym, count(*) AS n FROM trade GROUP BY 1) t
JOIN (SELECT sym, count(*) AS n FROM quote WHERE ask - bid < 0.05 GROUP BY 1) q ON q.sym = t.sym ORDER BY 1

-- size percentile of a sector
SELECT t.date, quantile_disc(t.size, 0.99) FROM trade t JOIN listing l ON l.sym = t.sym WHERE l.sector = 'sector 3' GROUP BY 1 ORDER BY 1
