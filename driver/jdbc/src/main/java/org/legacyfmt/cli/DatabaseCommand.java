package org.legacyfmt.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.terminal.ClosedPipeException;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.session.ConnectionUrl;
import org.legacyfmt.session.Options;
import org.legacyfmt.session.Session;
import org.legacyfmt.sql.Product;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What every command does: it opens a path, and turns a failure into a line or two. */
@Command(
        mixinStandardHelpOptions = true,
        version = Product.NAME + " " + Product.VERSION,
        abbreviateSynopsis = true,
        sortOptions = false,
        parameterListHeading = "%n",
        optionListHeading = "%n")
abstract class DatabaseCommand {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "PATH",
            description = "A database's file or folder, a folder of databases, or a JDBC URL.")
    private String path = "";

    @Option(
            names = {"-o", "--option"},
            paramLabel = "NAME=VALUE",
            description = "A connection option. May be repeated.")
    private Map<String, String> options = new LinkedHashMap<>();

    @Option(names = "--stack-trace", description = "Follow an error with its stack trace.")
    private boolean stackTrace;

    private boolean opened;
    private Map<String, String> readingOptions = Map.of();

    /** Returns the exit code. */
    abstract int run(Session session, Console console) throws IOException;

    /** Whether the command has nothing to do at a path that has only files embedded in packages. */
    boolean needsDatabase() {
        return true;
    }

    /** Whether it pays to load the planner while the path is being opened. */
    boolean runsSql() {
        return false;
    }

    /** Returns the exit code. */
    final int execute(Console console) {
        console.progress("Opening " + path);
        try {
            return openAndRun(console);
        } catch (ClosedPipeException e) {
            return ExitCode.CLOSED_PIPE;
        } catch (IOException e) {
            report(CommandException.cannot("write to standard output", e), console);
        } catch (ParameterException e) {
            throw e;
        } catch (RuntimeException | AssertionError | VirtualMachineError | LinkageError e) {
            report(e, console);
            if (!opened) {
                Advice.pathNamedLike(spec())
                        .or(() -> Advice.commandNamedLike(path, spec()))
                        .ifPresent(console::tell);
            }
        }
        return ExitCode.FAILURE;
    }

    /** The options of the open session that decide how stored values are read. */
    final Map<String, String> readingOptions() {
        return readingOptions;
    }

    final void report(Throwable failure, Console console) {
        Throwable explained = failure instanceof CommandException ? failure : SqlErrors.translate(failure);
        String message = String.valueOf(explained.getMessage());
        console.error(message);
        if (stackTrace) {
            Throwables.getStackTraceAsString(failure)
                    .replace("\t", "    ")
                    .lines()
                    .forEach(console::tell);
        } else if (!(failure instanceof FormatException refusal
                && refusal.fault() == FormatException.Fault.BAD_OPTION)) {
            Advice.optionNamedIn(message).ifPresent(console::tellOnce);
        }
    }

    private int openAndRun(Console console) throws IOException {
        if (runsSql()) {
            Session.warmUp();
        }
        ConnectionUrl url = ConnectionUrl.accepts(path) ? ConnectionUrl.parse(path) : new ConnectionUrl(path, Map.of());
        Map<String, String> named = new LinkedHashMap<>(url.options());
        named.putAll(options);
        Options chosen = new Options(named, new Properties());
        readingOptions = chosen.readingValues();
        TempFolder tempFolder = chosen.tempFolder();
        try (InterruptHook hook = new InterruptHook(console, tempFolder);
                Session session = new Session(url.path(), chosen, tempFolder, needsDatabase())) {
            opened = true;
            return run(session, console);
        }
    }

    private CommandSpec spec() {
        return requireNonNull(spec);
    }
}
