package org.legacyfmt.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.cli.output.FileNames;
import org.legacyfmt.cli.output.Format;
import org.legacyfmt.cli.output.FormulaGuard;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Rows;
import org.legacyfmt.session.Session;
import org.legacyfmt.session.Snapshots;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Writes each table to a file, and the column types to columns.json.")
final class ExportCommand extends DatabaseCommand {
    @Parameters(index = "1", paramLabel = "FOLDER", description = "Where the files go. It is made if need be.")
    private Path folder = Path.of("");

    @Option(names = "--format", paramLabel = "FORMAT", description = "csv, jsonl or table. The default is csv.")
    private Format format = Format.CSV;

    @Mixin
    private FileOptions files = new FileOptions();

    @Override
    int run(Session session, Console console) throws IOException {
        try (Snapshots snapshots = session.snapshots(Cancellation.NEVER)) {
            Inventory inventory = Inventory.of(snapshots, table -> !table.isSystem());
            List<String> names = FileNames.of(
                    inventory.tables().stream().map(Inventory.Entry::name).toList(), format.extension());
            names.forEach(name -> files.check(folder.resolve(name), session));
            files.check(folder.resolve(Manifest.FILE_NAME), session);
            makeFolder();
            session.notices().forEach(console::warn);
            // Each of these is of a database or a partition that is left out, or of a commit that may be lost.
            List<String> leftOut = new ArrayList<>();
            for (Catalog catalog : snapshots.catalogs()) {
                snapshots.faults(catalog).forEach(fault -> leftOut.add(String.valueOf(fault.getMessage())));
            }
            snapshots.unread().forEach(unread -> leftOut.add(unread.message()));
            leftOut.forEach(console::warn);
            boolean wroteAll = export(inventory, names, console);
            return wroteAll && leftOut.isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
        }
    }

    /** A table that cannot be read costs its own file and no other. Returns whether there was none. */
    private boolean export(Inventory inventory, List<String> names, Console console) throws IOException {
        for (Catalog database : inventory.unreadable()) {
            console.error("Left out the database " + database.name());
        }
        FormulaGuard guard = files.newGuard();
        Manifest manifest = new Manifest();
        int written = 0;
        for (int i = 0; i < names.size(); i++) {
            Inventory.Entry entry = inventory.tables().get(i);
            String status = "Exporting " + inventory.position(i);
            console.progress(status);
            try (Rows rows = new TableRows(entry.table())) {
                long count = files.write(
                        folder.resolve(names.get(i)),
                        file -> new Printer(file, format, guard, false)
                                .print(rows, soFar -> console.progress(status + ": " + Amounts.count(soFar, "row"))));
                manifest.add(entry, names.get(i), count);
                written++;
            } catch (FormatException e) {
                report(new CommandException("Left out " + entry.name() + ": " + e.getMessage(), e), console);
            }
        }
        files.write(folder.resolve(Manifest.FILE_NAME), file -> file.append(manifest.text()));
        FileOptions.report(guard, console);
        String share = written < names.size() ? written + " of " : "";
        console.say("Wrote " + share + Amounts.count(names.size(), "table") + " and " + Manifest.FILE_NAME + " to "
                + folder);
        return written == names.size() && inventory.unreadable().isEmpty();
    }

    private void makeFolder() {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw CommandException.cannot("make the folder " + folder, e);
        }
    }
}
