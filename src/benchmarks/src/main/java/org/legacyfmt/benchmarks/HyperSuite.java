package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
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
            Sales.race("Hyper", () -> Engines.legacyfmt(file), "hyperd", () -> hyperd.connect(copy));
        }
    }
}
