package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.legacyfmt.testing.hyper.HyperEngine;

/**
 * A shop's events, with skewed keys, NULLs, and long, unique and collated text. DuckDB makes the rows, and Tableau's
 * engine copies them into a Hyper file.
 */
record Events(Workspace workspace) {
    static final long ROWS = 8_000_000;

    private static final List<String> TABLES = List.of("events", "accounts", "products", "promotions");

    void generate() throws IOException, SQLException {
        workspace.copyForHyperd(hyperFile());
    }

    Path duckDbFile() throws IOException, SQLException {
        return workspace.data(
                "events.duckdb", file -> Engines.createDuckDb(file, "create-events.sql", workspace.scaled(ROWS)));
    }

    Path hyperFile() throws IOException, SQLException {
        Path source = duckDbFile();
        return workspace.data("events.hyper", file -> {
            String parquet = Engines.literal(file.resolveSibling("rows.parquet"));
            try (Connection from = Engines.duckDb(source);
                    HyperEngine hyperd = HyperEngine.start();
                    Connection to = hyperd.create(file)) {
                for (String table : TABLES) {
                    Engines.execute(from, "COPY " + table + " TO " + parquet + " (FORMAT parquet)");
                    Engines.createTable(to, table, columns(from, table));
                    Engines.execute(
                            to, "INSERT INTO " + table + " SELECT * FROM external(" + parquet + ") ORDER BY id");
                }
            }
        });
    }

    private static List<String> columns(Connection duckDb, String table) throws SQLException {
        String sql = """
                SELECT column_name || ' ' || CASE
                    WHEN column_name = 'surname' THEN 'text COLLATE "en_US_CI"'
                    WHEN column_type LIKE 'VARCHAR%' THEN 'text'
                    WHEN column_type = 'DOUBLE' THEN 'double precision'
                    ELSE column_type END
                """ + "FROM (DESCRIBE " + table + ")";
        return Answer.of(duckDb, sql).rows().stream()
                .map(row -> String.valueOf(row.get(0)))
                .toList();
    }
}
