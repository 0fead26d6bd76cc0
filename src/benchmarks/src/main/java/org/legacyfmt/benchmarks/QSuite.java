package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.legacyfmt.testing.q.Compression;

/** A partitioned q database, plain and compressed, against DuckDB on Parquet. */
record QSuite(Workspace workspace) implements Suite {
    static final List<NamedQuery> QUERIES = NamedQuery.parse("""
            -- full aggregate
            SELECT count(*), sum(size), avg(price), min(price), max(price) FROM trade
            -- range filter
            SELECT count(*), sum(price * size) FROM trade WHERE price BETWEEN 100 AND 200 AND size < 500
            -- ten days
            SELECT "date", sum(price * size) / sum(size) FROM trade
            WHERE "date" BETWEEN '2015-01-11' AND '2015-01-20' GROUP BY "date" ORDER BY "date"
            -- LIKE
            SELECT count(*), sum(size) FROM trade WHERE tag LIKE '%-77%'
            -- few groups
            SELECT venue, count(*), sum(size), avg(price) FROM trade GROUP BY venue ORDER BY venue
            -- many groups
            SELECT client, count(*), sum(size) AS volume FROM trade
            GROUP BY client ORDER BY volume DESC, client LIMIT 10
            -- two keys with CASE
            SELECT sym, venue, sum(CASE WHEN price > 500 THEN size ELSE 0 END), count(*) FROM trade
            GROUP BY sym, venue ORDER BY sym, venue
            -- COUNT DISTINCT
            SELECT count(DISTINCT client) FROM trade
            -- top-N
            SELECT price, size, client, sym FROM trade ORDER BY price DESC, size DESC, client, sym LIMIT 10
            -- join
            SELECT l.sector, count(*), sum(t.price * t.size) FROM trade t JOIN listing l ON t.sym = l.sym
            GROUP BY l.sector ORDER BY l.sector
            """);

    @Override
    public void generate() throws IOException, SQLException {
        Trades trades = Trades.usual(workspace);
        trades.q(workspace, Compression.NONE);
        trades.q(workspace, Compression.LZ4);
        trades.parquet(workspace);
    }

    @Override
    public void measure() throws Exception {
        Trades trades = Trades.usual(workspace);
        Path lz4 = trades.q(workspace, Compression.LZ4);
        try (Connection duckDb = trades.duckDb(workspace)) {
            measureWarm(trades.q(workspace, Compression.NONE), lz4, duckDb);
            measureCold(lz4, duckDb);
        }
    }

    /** No other connection may be open, as it would share its unpacked blocks. */
    private static void measureCold(Path lz4, Connection duckDb) throws Exception {
        RatioTable table = new RatioTable("q, connecting and running one query", "lz4", "DuckDB");
        for (NamedQuery query : QUERIES) {
            table.add(
                    query.name(),
                    Race.COLD.time(
                            query.name(),
                            Race.firstQuery(() -> Engines.legacyfmt(lz4), query.sql()),
                            Race.query(duckDb, query.sql())));
        }
        table.addGeometricMean();
    }

    private static void measureWarm(Path uncompressed, Path lz4, Connection duckDb) throws Exception {
        try (Connection plain = Engines.legacyfmt(uncompressed);
                Connection packed = Engines.legacyfmt(lz4)) {
            RatioTable table = new RatioTable("q, 50 partitions", "plain", "lz4", "DuckDB");
            for (NamedQuery query : QUERIES) {
                String sql = query.sql();
                table.add(
                        query.name(),
                        Race.USUAL.time(
                                query.name(),
                                Race.query(plain, sql),
                                Race.query(packed, sql),
                                Race.query(duckDb, sql)));
            }
            table.addGeometricMean();
        }
    }
}
