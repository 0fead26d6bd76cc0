package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.sql.SQLException;

/** Every kind of query on a Hyper file, against the faster of Tableau's engine and DuckDB on its own format. */
record EventSuite(Workspace workspace) implements Suite {
    /** The same queries on 10,000 rows, where planning counts for most. */
    static EventSuite small(Workspace workspace) {
        return new EventSuite(workspace.atScale(10_000.0 / Events.ROWS));
    }

    @Override
    public String heap() {
        return "1g";
    }

    @Override
    public void generate() throws IOException, SQLException {
        new Events(workspace).generate();
    }

    @Override
    public void measure() throws Exception {
        Events events = new Events(workspace);
        try (Contest contest = new Contest(workspace, events.hyperFile())) {
            contest.againstHyperd(workspace.copyForHyperd(events.hyperFile()));
            contest.againstDuckDb(events.duckDbFile());
            contest.runTunedAndHeldOut(
                    "Hyper, " + RatioTable.number((double) workspace.scaled(Events.ROWS)) + " rows", "events");
        }
    }
}
