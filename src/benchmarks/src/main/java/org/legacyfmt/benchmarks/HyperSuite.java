package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.legacyfmt.testing.hyper.HyperEngine;

/** A Hyper file against Tableau's engine: warm, and as the first query of a new connection. */
record HyperSuite(Workspace workspace) implements Suite {
    @Override
    public void generate() throws IOException, SQLException {
        workspace.copyForHyperd(Sales.hyperFile(workspace));
    }

    @Override
    public void measure() throws Exception {
        Path file = Sales.hyperFile(workspace);
        Path copy = workspace.copyForHyperd(file);
        try (HyperEngine hyperd = Engines.hyperd()) {
            try (Connection ours = Engines.legacyfmt(file);
                    Connection theirs = hyperd.connect(copy)) {
                RatioTable table = new RatioTable("Hyper, warm", "legacyfmt", "hyperd");
                for (NamedQuery query : Sales.QUERIES) {
                    table.add(
                            query.name(),
                            Race.USUAL.time(
                                    query.name(), Race.query(ours, query.sql()), Race.query(theirs, query.sql())));
                }
                table.addGeometricMean();
            }
            RatioTable table = new RatioTable("Hyper, connecting and running one query", "legacyfmt", "hyperd");
            for (NamedQuery query : Sales.QUERIES) {
                Race.Contender ours = Race.firstQuery(() -> Engines.legacyfmt(file), query.sql());
                Race.Contender theirs = Race.firstQuery(() -> hyperd.connect(copy), query.sql());
                table.add(query.name(), new Race(0, 5).time(query.name(), ours, theirs));
            }
            table.addGeometricMean();
        }
    }
}
