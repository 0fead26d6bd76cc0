package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.legacyfmt.testing.q.Compression;

/** One day and one symbol, out of many partitions and out of few. */
record PartitionSuite(Workspace workspace) implements Suite {
    private static final Trades MANY = new Trades(2500, 5000);
    private static final Trades FEW = new Trades(25, 5000);
    private static final String SQL =
            "SELECT count(*), avg(price), sum(size) FROM trade WHERE date = '2015-01-12' AND sym = 'S321'";

    @Override
    public void generate() throws IOException, SQLException {
        MANY.q(workspace, Compression.NONE);
        FEW.q(workspace, Compression.NONE);
    }

    @Override
    public void measure() throws Exception {
        try (Connection many = Engines.legacyfmt(MANY.q(workspace, Compression.NONE));
                Connection few = Engines.legacyfmt(FEW.q(workspace, Compression.NONE))) {
            String name = "one day, one symbol";
            new RatioTable("q, pruning", "2,500 partitions", "25 partitions")
                    .add(name, new Race(300, 101).time(name, Race.query(many, SQL), Race.query(few, SQL)));
        }
    }
}
