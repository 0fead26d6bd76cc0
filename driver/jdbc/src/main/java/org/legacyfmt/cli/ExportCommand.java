package org.legacyfmt.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.cli.export.Export;
import org.legacyfmt.cli.export.ExportReport;
import org.legacyfmt.cli.export.ExportRequest;
import org.legacyfmt.cli.export.TableChoice;
import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.session.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Writes each table to Parquet, with a manifest and scripts that load it. Run again, it writes"
                + " only what is missing or has changed.")
final class ExportCommand extends DatabaseCommand {
    @Parameters(index = "1", paramLabel = "FOLDER", description = "Where the files go. It is made if need be.")
    private Path folder = Path.of("");

    @Option(names = "--format", paramLabel = "FORMAT", description = "parquet, the default, or csv, jsonl or table.")
    private OutputFormat format = OutputFormat.PARQUET;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "Only this table. * and ? are wildcards. May be repeated.")
    private List<String> tables = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "NAME", description = "Not this table. It is matched as --table is.")
    private List<String> excluded = new ArrayList<>();

    @Option(names = "--where", paramLabel = "CONDITION", description = "Only the rows that meet this SQL condition.")
    private String condition = "";

    @Option(names = "--partitioned", description = "Give each partition its own file in CSV and JSON Lines too.")
    private boolean partitioned;

    @Mixin
    private FileOptions files = new FileOptions();

    @Override
    boolean needsDatabase() {
        return false;
    }

    @Override
    int run(Session session, Console console) throws IOException {
        ExportRequest request = new ExportRequest(
                folder,
                files.settings(format, false),
                partitioned || format == OutputFormat.PARQUET,
                new TableChoice(tables, excluded),
                condition.strip(),
                readingOptions());
        ExportReport report = new ExportReport(console, failure -> report(failure, console));
        Export.run(session, request, files.rules(session), report);
        console.say(report.summary(folder));
        return report.isComplete() ? ExitCode.SUCCESS : ExitCode.FAILURE;
    }
}
