/* Queries on the tables of create-ticks.sql. S100 is the busiest symbol. */

-- one symbol on one day
SELECT count(*), avg(price), sum(size) FROM trade WHERE date = DATE '2024-01-10' AND sym = 'S123'

-- five minutes of three symbols
SELECT sym, time, bid, ask FROM quote
WHERE date = DATE '2024-01-10' AND sym IN ('S110', 'S250', 'S400')
    AND time BETWEEN TIMESTAMP '2024-01-10 11:00:00' AND TIMESTAMP '2024-01-10 11:05:00'
ORDER BY sym, time

-- filtered sum
SELECT count(*), sum(bsize) FROM quote WHERE ask - bid > 0.055 AND asize > 1000

-- VWAP
SELECT date, sym, sum(price * size) / sum(size) FROM trade GROUP BY 1, 2 ORDER BY 1, 2

-- mean spread
SELECT sym, avg(ask - bid), max(ask - bid) FROM quote GROUP BY 1 ORDER BY 1

-- minute bars
SELECT count(*), sum(close - open), sum(high - low), sum(volume) FROM (
    SELECT sym, time_bucket(INTERVAL '1' MINUTE, time), arg_min(price, time) AS open, max(price) AS high,
        min(price) AS low, arg_max(price, time) AS close, sum(size) AS volume
    FROM trade GROUP BY 1, 2) t

-- last quote
SELECT sym, last(bid ORDER BY time), last(ask ORDER BY time) FROM quote WHERE date = DATE '2024-01-12' GROUP BY 1 ORDER BY 1

-- latest row of each symbol
SELECT sym, time, price FROM trade QUALIFY row_number() OVER (PARTITION BY sym ORDER BY time DESC) = 1 ORDER BY 1

-- volume by sector and hour
SELECT sector, hour(time), sum(size), count(DISTINCT venue) FROM trade JOIN listing USING (sym) GROUP BY 1, 2 ORDER BY 1, 2

-- largest trades
SELECT time, sym, price * size AS worth FROM trade ORDER BY worth DESC, time LIMIT 20

-- tape in time order
SELECT time, sym FROM quote WHERE date = DATE '2024-01-09' ORDER BY time OFFSET 3999990

-- median spread
SELECT sym, median(ask - bid), quantile_cont(bsize, 0.95) FROM quote WHERE date <= DATE '2024-01-09' GROUP BY 1 ORDER BY 1

-- correlation of sizes
SELECT sym, corr(bid, ask), stddev(bsize) FROM quote GROUP BY 1 ORDER BY 1

-- volatility of returns
SELECT sym, stddev(change) FROM (
    SELECT sym, ln(price / lag(price) OVER (PARTITION BY date, sym ORDER BY time)) AS change FROM trade) t
GROUP BY 1 ORDER BY 1

-- time-weighted spread
SELECT sym, sum(spread * held) / sum(held) FROM (
    SELECT sym, ask - bid AS spread, epoch_us(lead(time) OVER (PARTITION BY sym ORDER BY time)) - epoch_us(time) AS held
    FROM quote WHERE date = DATE '2024-01-10') t
GROUP BY 1 ORDER BY 1

-- cumulative volume
SELECT sym, avg(so_far) FROM (SELECT sym, sum(size) OVER (PARTITION BY date, sym ORDER BY time) AS so_far FROM trade) t
GROUP BY 1 ORDER BY 1

-- drawdown
SELECT sym, max(1 - price / peak) FROM (
    SELECT sym, price, max(price) OVER (PARTITION BY sym ORDER BY time ROWS UNBOUNDED PRECEDING) AS peak FROM trade) t
GROUP BY 1 ORDER BY 1

-- moving average of 50 ticks
SELECT sum(smooth), max(smooth) FROM (
    SELECT avg(price) OVER (PARTITION BY sym ORDER BY time ROWS 49 PRECEDING) AS smooth FROM trade) t

-- five-minute volume and high
SELECT sum(volume), sum(high) FROM (
    SELECT sum(size) OVER w AS volume, max(price) OVER w AS high FROM trade
    WINDOW w AS (PARTITION BY date, sym ORDER BY time RANGE BETWEEN INTERVAL '5' MINUTE PRECEDING AND CURRENT ROW)) t

-- moving deviation
SELECT avg(band) FROM (
    SELECT stddev(price) OVER (PARTITION BY sym ORDER BY time ROWS 19 PRECEDING) AS band
    FROM trade WHERE date >= DATE '2024-01-11') t

-- share of the day's volume
SELECT max(share) FROM (SELECT size * 1e0 / sum(size) OVER (PARTITION BY date, sym) AS share FROM trade) t

-- ASOF, one day
SELECT t.sym, count(*), avg(t.price - (q.bid + q.ask) / 2) FROM (SELECT * FROM trade WHERE date = DATE '2024-01-10') t
ASOF JOIN (SELECT * FROM quote WHERE date = DATE '2024-01-10') q ON q.sym = t.sym AND q.time <= t.time
GROUP BY 1 ORDER BY 1

-- ASOF, five days
SELECT t.date, count(q.bid), sum(t.size * (q.ask - q.bid)) FROM trade t
ASOF LEFT JOIN quote q ON q.date = t.date AND q.sym = t.sym AND q.time <= t.time
GROUP BY 1 ORDER BY 1

-- ASOF, a minute ahead
SELECT count(*), sum(q.bid * t.size) FROM (SELECT * FROM trade WHERE size > 1500) t
ASOF JOIN quote q ON q.sym = t.sym AND q.time >= t.time + INTERVAL '1' MINUTE

-- window join
SELECT t.sym, count(*), max(q.ask), min(q.bid) FROM trade t
JOIN quote q ON q.date = t.date AND q.sym = t.sym AND q.time BETWEEN t.time - INTERVAL '1' SECOND AND t.time
WHERE t.date = DATE '2024-01-10' AND t.size > 1900 AND t.sym > 'S105'
GROUP BY 1 ORDER BY 1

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

-- five minutes, without a date
SELECT count(*), avg(ask) FROM quote WHERE time BETWEEN TIMESTAMP '2024-01-10 11:00:00' AND TIMESTAMP '2024-01-10 11:05:00'

-- latest quotes of one symbol
SELECT time, bid, ask FROM quote WHERE sym = 'S100' ORDER BY time DESC LIMIT 100

-- trades far above their symbol's mean
SELECT count(*) FROM trade t WHERE size > (SELECT 3 * avg(size) FROM trade WHERE sym = t.sym)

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
