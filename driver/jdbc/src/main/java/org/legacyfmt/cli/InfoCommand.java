package org.legacyfmt.cli;

import static org.legacyfmt.session.Layout.row;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Layout;
import org.legacyfmt.session.Session;
import org.legacyfmt.session.Snapshots;
import picocli.CommandLine.Command;

@Command(name = "info", description = "Says what a path is: format, version, size, tables and row counts.")
final class InfoCommand extends PrintingCommand {
    @Override
    int print(Session session, Printer printer, Console console) throws IOException {
        session.warnings().forEach(console::warn);
        try (Snapshots snapshots = session.snapshots(Cancellation.NEVER)) {
            TableList tables = new TableList(Inventory.of(snapshots, table -> true), console);
            List<List<@Nullable Object>> databases = new ArrayList<>();
            for (Catalog catalog : snapshots.catalogs()) {
                File path = catalog.database().path().toFile();
                // A folder may hold other things, and its tables may lie elsewhere.
                Extent extent = new Extent(0, path.isFile() ? path.length() : tables.bytesOf(catalog), "");
                databases.add(row(catalog.name(), format(snapshots, catalog), extent.size(printer), path.toString()));
            }
            Layout layout = Extent.withSize(Layout.EMPTY.text("catalog", "format"), printer);
            printer.print(layout.text("path").rows(databases));
            tables.print(printer, false);
        }
        return ExitCode.SUCCESS;
    }

    private static String format(Snapshots snapshots, Catalog catalog) {
        try {
            return snapshots.of(catalog).description();
        } catch (FormatException e) {
            return catalog.format() + ", unreadable";
        }
    }
}
