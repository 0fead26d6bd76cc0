/* Queries on the tables of create-ticks.sql that no tuning has seen. Once one has guided a change, move it to ticks.sql. */

-- turnover by venue and day
SELECT date, venue, sum(price * size), count(*) FROM trade GROUP BY 1, 2 ORDER BY 1, 2

-- hourly bars of ten symbols
SELECT sym, date_trunc('hour', time), first(price ORDER BY time), max(price), min(price), last(price ORDER BY time) FROM trade
WHERE sym BETWEEN 'S100' AND 'S109' GROUP BY 1, 2 ORDER BY 1, 2

-- depth at the close
SELECT sym, avg(bsize + asize) FROM quote WHERE date = DATE '2024-01-12' AND time >= TIMESTAMP '2024-01-12 15:30:00'
GROUP BY 1 ORDER BY 1

-- widest quotes of a day
SELECT time, sym, ask - bid AS spread FROM quote WHERE date = DATE '2024-01-08' ORDER BY spread DESC, time LIMIT 50

-- overnight gaps
SELECT sym, max(abs(open - before)) FROM (
    SELECT sym, open, lag(close) OVER (PARTITION BY sym ORDER BY date) AS before
    FROM (SELECT date, sym, arg_min(price, time) AS open, arg_max(price, time) AS close FROM trade GROUP BY 1, 2) d) t
GROUP BY 1 ORDER BY 1

-- running VWAP
SELECT sym, max(abs(price - worth / volume)) FROM (
    SELECT sym, price, sum(price * size) OVER w AS worth, sum(size) OVER w AS volume FROM trade
    WINDOW w AS (PARTITION BY date, sym ORDER BY time)) t
GROUP BY 1 ORDER BY 1

-- breakouts
SELECT sym, count(*) FILTER (WHERE price > high) FROM (
    SELECT sym, price, max(price) OVER (PARTITION BY sym ORDER BY time ROWS BETWEEN 200 PRECEDING AND 1 PRECEDING) AS high FROM trade) t
GROUP BY 1 ORDER BY 1

-- bursts of quotes
SELECT sym, max(burst) FROM (
    SELECT sym, count(*) OVER (PARTITION BY sym ORDER BY time RANGE BETWEEN INTERVAL '1' SECOND PRECEDING AND CURRENT ROW) AS burst
    FROM quote WHERE date = DATE '2024-01-11') t
GROUP BY 1 ORDER BY 1

-- effective spread by sector
SELECT l.sector, avg(2 * abs(t.price - (q.bid + q.ask) / 2)) FROM trade t
ASOF JOIN quote q ON q.date = t.date AND q.sym = t.sym AND q.time <= t.time JOIN listing l ON l.sym = t.sym
WHERE t.date >= DATE '2024-01-11' AND t.venue = 'X1' GROUP BY 1 ORDER BY 1

-- price five minutes after a block
SELECT count(*), avg(b.price - a.price) FROM (SELECT * FROM trade WHERE size > 1900) a
ASOF JOIN trade b ON b.date = a.date AND b.sym = a.sym AND b.time <= a.time + INTERVAL '5' MINUTE

-- median trade of each day
SELECT date, sym, median(size) FROM trade GROUP BY 1, 2 ORDER BY 1, 2

-- active minutes
SELECT sym, count(DISTINCT date_trunc('minute', time)) FROM trade GROUP BY 1 ORDER BY 1
