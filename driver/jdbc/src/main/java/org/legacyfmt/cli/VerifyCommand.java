package org.legacyfmt.cli;

import static org.legacyfmt.plan.Sequences.concat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Session;
import org.legacyfmt.session.Snapshots;
import picocli.CommandLine.Command;

@Command(name = "verify", description = "Reads everything and lists every fault. Fails if there is one.")
final class VerifyCommand extends PrintingCommand {
    @Override
    int print(Session session, Printer printer, Console console) throws IOException {
        Verdicts verdicts = new Verdicts(printer);
        try (Snapshots snapshots = session.snapshots(Cancellation.NEVER)) {
            Inventory inventory = Inventory.of(snapshots, table -> true);
            for (Catalog catalog : concat(snapshots.catalogs(), session.skipped())) {
                verdicts.ofDatabase(catalog, faultsOf(catalog));
            }
            for (int i = 0; i < inventory.tables().size(); i++) {
                console.progress("Verifying " + inventory.position(i));
                List<FormatException> faults = new ArrayList<>();
                inventory.tables().get(i).table().verify(faults::add);
                verdicts.ofTable(inventory.tables().get(i), faults);
            }
        }
        verdicts.finish();
        verdicts.advice().forEach(console::tell);
        return verdicts.areAllSound() ? ExitCode.SUCCESS : ExitCode.FAILURE;
    }

    /** What a snapshot warns of, such as a lost commit, is damage that it could read past. */
    private static List<FormatException> faultsOf(Catalog catalog) {
        try (FormatSchema snapshot = catalog.database().snapshot(Cancellation.NEVER)) {
            return snapshot.warnings().stream()
                    .map(warning -> new FormatException(Fault.DAMAGED, warning))
                    .toList();
        } catch (FormatException e) {
            return List.of(e);
        }
    }
}
