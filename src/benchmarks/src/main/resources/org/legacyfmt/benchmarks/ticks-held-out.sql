/* Queries on the tables of create-ticks.sql that no tuning has seen. Once one has guided a change, move it to ticks.sql. */

-- trades in the opening half hour
SELECT date, count(*), sum(size), avg(price) FROM trade WHERE CAST(time AS time) < TIME '10:00:00' GROUP BY 1 ORDER BY 1

-- one symbol's quotes by hour
SELECT date_trunc('hour', time), count(*), min(bid), max(ask) FROM quote WHERE sym = 'S101' GROUP BY 1 ORDER BY 1

-- spreads in cents
SELECT CAST(round((ask - bid) * 100) AS int), count(*) FROM quote WHERE date = DATE '2024-01-09' GROUP BY 1 ORDER BY 1

-- most traded symbols
SELECT sym, sum(price * size) AS turnover FROM trade WHERE date >= DATE '2024-01-10' GROUP BY 1 ORDER BY turnover DESC LIMIT 20

-- odd lots by venue
SELECT venue, count(*) FILTER (WHERE size % 100 <> 0), count(*), max(size) FROM trade GROUP BY 1 ORDER BY 1

-- quoted depth by sector
SELECT l.sector, q.date, avg(q.bsize), max(q.asize) FROM quote q JOIN listing l ON l.sym = q.sym GROUP BY 1, 2 ORDER BY 1, 2

-- closing mid of each quarter of an hour
SELECT count(*), sum(mid) FROM (
    SELECT sym, time_bucket(INTERVAL '15' MINUTE, time), arg_max((bid + ask) / 2, time) AS mid FROM quote
    WHERE date = DATE '2024-01-11' GROUP BY 1, 2) t

-- quotes that change the bid
SELECT sym, count(*) FROM (
    SELECT sym, bid, lag(bid) OVER (PARTITION BY sym ORDER BY time) AS before FROM quote WHERE date = DATE '2024-01-10') t
WHERE bid <> before GROUP BY 1 ORDER BY 1

-- crossings of two averages
SELECT sym, count(*) FILTER (WHERE fast > slow + 0.01234567) FROM (
    SELECT sym, avg(price) OVER (PARTITION BY date, sym ORDER BY time ROWS 9 PRECEDING) AS fast,
        avg(price) OVER (PARTITION BY date, sym ORDER BY time ROWS 99 PRECEDING) AS slow FROM trade) t
GROUP BY 1 ORDER BY 1

-- time of half the day's volume
SELECT date, max(half) FROM (
    SELECT date, sym, min(time) AS half FROM (
        SELECT date, sym, time, sum(size) OVER (PARTITION BY date, sym ORDER BY time) AS so_far,
            sum(size) OVER (PARTITION BY date, sym) AS total FROM trade) a
    WHERE 2 * so_far >= total GROUP BY 1, 2) b
GROUP BY 1 ORDER BY 1

-- three largest trades of each venue and day
SELECT date, venue, time, size FROM trade QUALIFY row_number() OVER (PARTITION BY date, venue ORDER BY size DESC, time) <= 3 ORDER BY 1, 2, 3

-- buyers and sellers
SELECT t.venue, sum(CASE WHEN t.price > (q.bid + q.ask) / 2 + 0.001 THEN t.size ELSE -t.size END) FROM trade t
ASOF JOIN quote q ON q.sym = t.sym AND q.date = t.date AND q.time <= t.time WHERE t.date = DATE '2024-01-08' GROUP BY 1 ORDER BY 1

-- next quote after a large trade
SELECT count(*), avg(q.ask - q.bid) FROM (SELECT * FROM trade WHERE size > 1500 AND sym < 'S150') t
ASOF JOIN quote q ON q.date = t.date AND q.sym = t.sym AND q.time > t.time

-- volume in the ten seconds before a block
SELECT count(*), sum(b.size) FROM trade a JOIN trade b
ON b.date = a.date AND b.sym = a.sym AND b.time BETWEEN a.time - INTERVAL '10' SECOND AND a.time
WHERE a.size > 1950 AND a.date = DATE '2024-01-12'

-- price quartiles of each symbol
SELECT sym, quantile_disc(price, 0.25), quantile_disc(price, 0.75), stddev(price) FROM trade GROUP BY 1 ORDER BY 1

-- venues of each symbol and hour
SELECT venues, count(*) FROM (SELECT count(DISTINCT venue) AS venues FROM trade GROUP BY sym, date_trunc('hour', time)) t
GROUP BY 1 ORDER BY 1
