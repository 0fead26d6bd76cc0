package org.legacyfmt.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Inventory;
import org.legacyfmt.session.Session;
import org.legacyfmt.session.Snapshots;
import picocli.CommandLine.Command;

@Command(name = "verify", description = "Reads everything and lists every fault. Fails if there is one.")
final class VerifyCommand extends PrintingCommand {
    @Override
    int print(Session session, Printer printer, Console console) throws IOException {
        session.notices().forEach(console::warn);
        VerifyReport report = new VerifyReport(printer);
        try (Snapshots snapshots = session.snapshots(Cancellation.NEVER)) {
            Inventory inventory = Inventory.of(snapshots, table -> true);
            for (Catalog catalog : snapshots.catalogs()) {
                report.ofDatabase(catalog, snapshots.faults(catalog));
            }
            for (int i = 0; i < inventory.tables().size(); i++) {
                console.progress("Verifying " + inventory.position(i));
                List<FormatException> faults = new ArrayList<>();
                inventory.tables().get(i).table().verify(faults::add);
                report.ofTable(inventory.tables().get(i), faults);
            }
            for (Unread unread : snapshots.unread()) {
                report.ofUnread(unread);
            }
        }
        report.finish();
        report.advice().forEach(console::tell);
        return report.areAllSound() ? ExitCode.SUCCESS : ExitCode.FAILURE;
    }
}
