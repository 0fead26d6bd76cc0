package org.legacyfmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.io.Resources;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.legacyfmt.testing.hyper.HyperEngine;

/** The 99 queries of TPC-DS on a Hyper file, against Tableau's engine. It is no audited TPC-DS result. */
record TpcdsSuite(Workspace workspace) implements Suite {
    private static final int QUERIES = 99;
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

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
        try (Connection connection = Engines.legacyfmt(file())) {
            for (int number = 1; number <= QUERIES; number++) {
                for (String part : IN_TWO_PARTS.contains(number) ? List.of("a", "b") : List.of("")) {
                    if (workspace
                            .options()
                            .queries()
                            .matcher("Q" + number + part)
                            .find()) {
                        queries.add(new NamedQuery("Q" + number + part, breakTies(query(number + part), connection)));
                    }
                }
            }
        }
        try (Contest contest = new Contest(workspace, file())) {
            contest.againstHyperd(workspace.copyForHyperd(file()));
            contest.run("TPC-DS", queries);
        }
    }

    /** Ends the ORDER BY with every column, because engines may order ties, and cut them off, as they like. */
    private static String breakTies(String sql, Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            String columns = IntStream.rangeClosed(1, statement.getMetaData().getColumnCount())
                    .mapToObj(String::valueOf)
                    .collect(Collectors.joining(", "));
            String body = sql.replaceFirst("(?i)LIMIT \\d+\\s*$", "");
            int order = Ascii.toUpperCase(body).lastIndexOf("ORDER BY");
            String rest = body.substring(Math.max(0, order));
            boolean isOrdered = order >= 0
                    && CharMatcher.is('(').countIn(rest) == CharMatcher.is(')').countIn(rest);
            return body + (isOrdered ? ", " : " ORDER BY ") + columns + " " + sql.substring(body.length());
        }
    }

    /** The text from Spark's tests, in standard spelling. Tableau's engine would keep only four digits of Q58's shares. */
    private static String query(String name) throws IOException {
        return Resources.toString(Resources.getResource("tpcds/q" + name + ".sql"), UTF_8)
                .replace('`', '"')
                .replaceAll("(\\w+_item_rev) / \\(", "CAST($1 AS double precision) / (")
                .replaceAll("(?i)INTERVAL (\\d+) days?", "INTERVAL '$1' DAY")
                .replace("c_last_review_date", "c_last_review_date_sk")
                .replace("_sk_sk", "_sk");
    }

    private Path file() throws IOException, SQLException {
        return workspace.data("tpcds.hyper", file -> {
            try (HyperEngine hyperd = HyperEngine.start();
                    Connection connection = hyperd.create(file)) {
                for (Table table : Table.getBaseTables()) {
                    if (table != Table.DBGEN_VERSION) {
                        load(table, connection, file.resolveSibling("rows.txt"));
                    }
                }
            }
        });
    }

    private void load(Table table, Connection connection, Path text) throws IOException, SQLException {
        Session session =
                Session.getDefaultSession().withScale(workspace.scale()).withTable(table);
        Joiner joiner = Joiner.on('|').useForNull("");
        try (Writer out = Files.newBufferedWriter(text)) {
            // A row of sales comes with its returns, which are generated again as a table of their own.
            for (List<List<String>> rowAndChildren : Results.constructResults(table, session)) {
                joiner.appendTo(out, rowAndChildren.get(0)).append('\n');
            }
        }
        Engines.load(
                connection,
                table.getName(),
                Arrays.stream(table.getColumns()).map(TpcdsSuite::declare).toList(),
                text);
    }

    private static String declare(Column column) {
        ColumnType type = column.getType();
        return column.getName() + " "
                + switch (type.getBase()) {
                    case IDENTIFIER, INTEGER -> "int";
                    case DATE -> "date";
                    case TIME -> "time";
                    case DECIMAL ->
                        "decimal(" + type.getPrecision().orElseThrow() + ","
                                + type.getScale().orElseThrow() + ")";
                    case VARCHAR, CHAR -> "text";
                };
    }
}
