package org.legacyfmt.benchmarks;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** From starting {@code ./legacyfmt} to its end, against a new JVM that prints the same rows from DuckDB. */
record CommandLineSuite(Workspace workspace) implements Suite {
    @Override
    public void generate() throws IOException, SQLException {
        for (Workspace scale : scales()) {
            new Events(scale).hyperFile();
        }
    }

    @Override
    public void measure() throws Exception {
        for (Workspace scale : scales()) {
            Events events = new Events(scale);
            String rows = RatioTable.number((double) scale.scaled(Events.ROWS));
            RatioTable table = new RatioTable("The command line, " + rows + " rows", "legacyfmt", "DuckDB");
            for (NamedQuery query : workspace.options().choose(NamedQuery.load("command-line.sql"))) {
                ProcessBuilder ours =
                        Jvm.launcher("1g", "--format", "csv", Engines.url(events.hyperFile()), query.sql());
                ProcessBuilder theirs = Jvm.command(
                        List.of(),
                        System.getProperty("java.class.path"),
                        DuckDbShell.class,
                        events.duckDbFile().toString(),
                        query.sql());
                table.add(query.name(), new Race(1, 3).time(query.name(), () -> rows(ours, 1), () -> rows(theirs, 0)));
            }
            table.addGeometricMean();
        }
    }

    private List<Workspace> scales() {
        return List.of(EventSuite.small(workspace).workspace(), workspace);
    }

    private static Answer rows(ProcessBuilder command, int headerLines) throws Exception {
        return Answer.ofRow(Jvm.output(command).stream().skip(headerLines).toArray());
    }

    /** Prints the rows of a query with commas between the values, given a DuckDB file and the SQL. */
    public static final class DuckDbShell {
        private DuckDbShell() {}

        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = Engines.duckDb(Path.of(arguments[0]))) {
                Joiner joiner = Joiner.on(',').useForNull("");
                System.out.println(Answer.of(connection, arguments[1]).rows().stream()
                        .map(joiner::join)
                        .collect(Collectors.joining("\n")));
            }
        }
    }
}
