package org.legacyfmt.cli;

import java.io.IOException;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.session.Inventory;
import org.legacyfmt.session.Session;
import org.legacyfmt.session.Snapshots;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "tables", description = "Lists the tables, with their rows and sizes.")
final class TablesCommand extends PrintingCommand {
    @Option(names = "--all", description = "List the system tables too.")
    private boolean all;

    @Override
    int print(Session session, Printer printer, Console console) throws IOException {
        session.warnings().forEach(console::warn);
        try (Snapshots snapshots = session.snapshots(Cancellation.NEVER)) {
            new TableList(Inventory.of(snapshots, table -> all || !table.isSystem()), console).print(printer, all);
        }
        return ExitCode.SUCCESS;
    }
}
