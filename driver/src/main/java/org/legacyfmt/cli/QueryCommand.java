package org.legacyfmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.catalog.Rows;
import org.legacyfmt.catalog.Session;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.sql.syntax.Script;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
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
            "  legacyfmt old-data --file report.sql --output report.csv",
            "  legacyfmt export old-data new-folder"
        })
final class QueryCommand extends PrintingCommand {
    private static final String STANDARD_INPUT = "-";

    /** More than the longest SQL takes in any encoding, so that a database given as SQL cannot fill the heap. */
    private static final int MAX_SCRIPT_BYTES = 8 << 20;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SQL",
            description = "Queries, separated by semicolons. They may also come on standard input.")
    private @Nullable String sql;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Read the SQL from a file.")
    private @Nullable Path file;

    @Option(
            names = "--sql-charset",
            paramLabel = "NAME",
            description = "The encoding of that file or of standard input, if it is not UTF-8.")
    private Charset charset = UTF_8;

    @Override
    int print(Session session, Printer printer, Console console) throws IOException {
        session.warnings().forEach(console::warn);
        console.progress("");
        boolean named = sql != null || file != null;
        String script = named || !console.readsTerminal() ? script(console) : "";
        if (!named && script.isBlank()) {
            return new InfoCommand().print(session, printer, console);
        }
        List<String> statements = Script.statements(script);
        if (statements.isEmpty()) {
            throw new CommandException("The SQL holds no statement");
        }
        for (String statement : statements) {
            console.progress("Running the query");
            try (Rows rows = session.query(statement, List.of(), 0, Cancellation.NEVER)) {
                long count = printer.print(rows, written -> console.progress(Amounts.count(written, "row")));
                printer.remark("(" + Amounts.count(count, "row") + ")");
                rows.warnings().forEach(console::warn);
            }
        }
        return ExitCode.SUCCESS;
    }

    private String script(Console console) {
        if (sql != null && file != null) {
            throw usageError("Give the SQL or --file, not both");
        }
        if (sql != null && !sql.equals(STANDARD_INPUT)) {
            if (new File(sql).isFile()) {
                throw usageError(sql + " is a file; to run the SQL in it, write --file " + sql);
            }
            return sql;
        }
        Path source = file == null || file.toString().equals(STANDARD_INPUT) ? null : file;
        String name = source == null ? "standard input" : source.toString();
        try (InputStream in = source == null ? console.in() : Files.newInputStream(source)) {
            byte[] bytes = in.readNBytes(MAX_SCRIPT_BYTES);
            if (bytes.length == MAX_SCRIPT_BYTES) {
                throw new CommandException("There is too much in " + name + " for it to be SQL");
            }
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new CommandException(
                    "The SQL in " + name + " is not " + charset
                            + "; name its encoding with --sql-charset, such as UTF-16 or windows-1252",
                    e);
        } catch (IOException e) {
            throw CommandException.cannot("read " + name, e);
        }
    }
}
