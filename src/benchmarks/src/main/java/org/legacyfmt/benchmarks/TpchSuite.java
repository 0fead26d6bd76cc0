package org.legacyfmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.testing.hyper.HyperEngine;

/** The 22 queries of TPC-H on a Hyper file, against Tableau's engine. It is no audited TPC-H result. */
record TpchSuite(Workspace workspace) implements Suite {
    private static final int QUERIES = 22;

    @Override
    public String heap() {
        return "1g";
    }

    @Override
    public void generate() throws IOException, SQLException {
        workspace.copyForHyperd(file());
    }

    @Override
    public void measure() throws Exception {
        List<NamedQuery> queries = new ArrayList<>();
        for (int number = 1; number <= QUERIES; number++) {
            queries.add(new NamedQuery("Q" + number, query(number)));
        }
        try (Contest contest = new Contest(workspace, file())) {
            contest.againstHyperd(workspace.copyForHyperd(file()));
            contest.run("TPC-H", queries);
        }
    }

    /** The generator's own text, with its one view made a common table expression. */
    static String query(int number) throws IOException {
        return Resources.toString(Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8)
                .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
                .replaceAll("date\\(('[^']*')\\)", "DATE $1")
                .replaceAll("decimal '([^']*)'", "$1")
                .replace(";", "");
    }

    private Path file() throws IOException, SQLException {
        return workspace.data("tpch.hyper", file -> {
            try (HyperEngine hyperd = HyperEngine.start();
                    Connection connection = hyperd.create(file)) {
                for (TpchTable<?> table : TpchTable.getTables()) {
                    load(table, connection, file.resolveSibling("rows.txt"));
                }
            }
        });
    }

    private void load(TpchTable<?> table, Connection connection, Path text) throws IOException, SQLException {
        try (Writer out = Files.newBufferedWriter(text)) {
            for (TpchEntity row : table.createGenerator(workspace.scale(), 1, 1)) {
                String line = row.toLine();
                out.append(line, 0, line.length() - 1).append('\n');
            }
        }
        Engines.load(
                connection,
                table.getTableName(),
                table.getColumns().stream().map(TpchSuite::declare).toList(),
                text);
    }

    private static String declare(TpchColumn<?> column) {
        String type = switch (column.getType().getBase()) {
            case IDENTIFIER, INTEGER -> "int";
            case DATE -> "date";
            case DOUBLE -> "decimal(12,2)";
            case VARCHAR -> "text";
        };
        return column.getColumnName() + " " + type + " NOT NULL";
    }
}
