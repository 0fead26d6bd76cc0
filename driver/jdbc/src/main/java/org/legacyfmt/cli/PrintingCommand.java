package org.legacyfmt.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.encode.NarrowTypeException;
import org.legacyfmt.cli.encode.ValueConversion;
import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.cli.output.OutputSettings;
import org.legacyfmt.cli.output.PendingFile;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.output.WriteRules;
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
            description = "table, csv, jsonl or, for a query, parquet. The default is table, or what the extension of"
                    + " --output says.")
    private @Nullable OutputFormat format;

    @Option(names = "--output", paramLabel = "FILE", description = "Write to a file, which appears when complete.")
    private @Nullable Path output;

    @Mixin
    private FileOptions files = new FileOptions();

    /** Returns the exit code. For Parquet it may be called again, with a new printer. */
    abstract int print(Session session, Printer printer, Console console) throws IOException;

    boolean writesParquet() {
        return false;
    }

    @Override
    final int run(Session session, Console console) throws IOException {
        Path file = output == null || output.toString().equals("-") ? null : output;
        OutputFormat chosen = format != null ? format : file == null ? OutputFormat.TABLE : formatOf(file);
        if (chosen == OutputFormat.PARQUET && (file == null || !writesParquet())) {
            throw new CommandException("Parquet is written by export, and by a query with --output FILE");
        }
        OutputSettings settings = files.settings(chosen, file == null && console.writesTerminal());
        ValueConversion conversion =
                new ValueConversion(settings.microseconds(), chosen == OutputFormat.PARQUET, Set.of());
        if (file != null) {
            return printToFile(file, settings, conversion, session, console);
        }
        Printer printer = new Printer(console.bytes(), settings, conversion, session.threads());
        int exitCode = print(session, printer, console);
        printer.finish().forEach(console::warn);
        return exitCode;
    }

    private int printToFile(
            Path file, OutputSettings settings, ValueConversion conversion, Session session, Console console) {
        WriteRules rules = files.rules(session);
        rules.check(file);
        Path target = WriteRules.real(file);
        while (true) {
            try (PendingFile pending = new PendingFile(target, requireNonNull(target.getParent()))) {
                Printer printer = new Printer(pending.out(), settings, conversion, session.threads());
                int exitCode = print(session, printer, console);
                List<String> warnings = printer.finish();
                pending.complete(rules.overwrites());
                warnings.forEach(console::warn);
                return exitCode;
            } catch (NarrowTypeException e) {
                conversion = conversion.widening(e.column());
            } catch (IOException e) {
                throw CommandException.cannot("write " + file, e);
            }
        }
    }

    private static OutputFormat formatOf(Path file) {
        return OutputFormat.ofFile(file)
                .orElseThrow(() -> new CommandException("Cannot write the format that " + file
                        + " is named for; name it .csv, .jsonl or .parquet, or give --format"));
    }
}
