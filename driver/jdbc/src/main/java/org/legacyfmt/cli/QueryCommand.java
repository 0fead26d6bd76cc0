package org.legacyfmt.cli;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.session.Rows;
import org.legacyfmt.session.Session;
import org.legacyfmt.sql.syntax.Script;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code legacyfmt PATH [SQL]}. */
@Command(
        name = "legacyfmt",
        customSynopsis = {"legacyfmt [OPTIONS] PATH [SQL]", "       legacyfmt COMMAND [OPTIONS] PATH ..."},
        description = "Runs SQL on the databases at a path. With no SQL, says what the path is.",
        commandListHeading = "%nCommands:%n",
        footer = {
            "",
            "Examples:",
            "  legacyfmt old-data",
            "  legacyfmt old-data \"SELECT * FROM orders LIMIT 10\"",
            "  legacyfmt old-data --file report.sql --output report.parquet",
            "  legacyfmt export old-data new-folder"
        })
final class QueryCommand extends PrintingCommand {
    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SQL",
            description = "Queries, separated by semicolons. They may also come on standard input.")
    private @Nullable String sql;

    @Mixin
    private SqlInput input = new SqlInput();

    /** Kept, as standard input can be read only once and a query may have to run again. */
    private Optional<String> script = Optional.empty();

    @Override
    boolean runsSql() {
        return true;
    }

    @Override
    boolean writesParquet() {
        return true;
    }

    @Override
    int print(Session session, Printer printer, Console console) throws IOException {
        session.warnings().forEach(console::warn);
        script = script.or(() -> input.read(sql, console));
        if (printer.holdsOneResult()
                && script.map(Script::statements).orElse(List.of()).size() != 1) {
            throw new CommandException("A Parquet file holds the result of one query; give exactly one");
        }
        if (script.isEmpty()) {
            return new InfoCommand().print(session, printer, console);
        }
        List<String> statements = Script.statements(script.get());
        if (statements.isEmpty()) {
            throw new CommandException("The SQL holds no statement");
        }
        for (String statement : statements) {
            console.progress("Running the query");
            try (Rows rows = session.query(statement, List.of(), 0, Cancellation.NEVER)) {
                long count = printer.print(rows, written -> console.progress(() -> Amounts.count(written, "row")));
                printer.remark("(" + Amounts.count(count, "row") + ")");
                rows.warnings().forEach(console::warn);
            }
        }
        return ExitCode.SUCCESS;
    }
}
