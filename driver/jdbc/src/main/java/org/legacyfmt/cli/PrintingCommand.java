package org.legacyfmt.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.output.Format;
import org.legacyfmt.cli.output.FormulaGuard;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.session.Session;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command whose results go to standard output or to one file. */
abstract class PrintingCommand extends DatabaseCommand {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, csv or jsonl. The default is table, or what the extension of --output says.")
    private @Nullable Format format;

    @Option(names = "--output", paramLabel = "FILE", description = "Write to a file, which appears when complete.")
    private @Nullable Path output;

    @Mixin
    private FileOptions files = new FileOptions();

    /** Returns the exit code. */
    abstract int print(Session session, Printer printer, Console console) throws IOException;

    @Override
    final int run(Session session, Console console) throws IOException {
        FormulaGuard guard = files.newGuard();
        int exitCode;
        if (output == null || output.toString().equals("-")) {
            Format chosen = format == null ? Format.TABLE : format;
            exitCode = print(session, new Printer(console.out(), chosen, guard, console.writesTerminal()), console);
            console.out().flush();
        } else {
            Format chosen = format == null ? formatOf(output) : format;
            files.check(output, session);
            exitCode = files.write(output, file -> print(session, new Printer(file, chosen, guard, false), console));
        }
        FileOptions.report(guard, console);
        return exitCode;
    }

    private static Format formatOf(Path file) {
        return Format.ofFile(file)
                .orElseThrow(() -> new CommandException("Cannot write the format that " + file
                        + " is named for; name it .csv or .jsonl, or give --format"));
    }
}
