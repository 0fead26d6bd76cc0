package org.legacyfmt.cli;

import static org.legacyfmt.session.Layout.row;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Inventory;
import org.legacyfmt.session.Layout;
import org.legacyfmt.session.Session;
import org.legacyfmt.session.Snapshots;
import picocli.CommandLine.Command;

@Command(name = "info", description = "Says what a path is: format, version, size, tables and row counts.")
final class InfoCommand extends PrintingCommand {
    @Override
    int print(Session session, Printer printer, Console console) throws IOException {
        session.notices().forEach(console::warn);
        try (Snapshots snapshots = session.snapshots(Cancellation.NEVER)) {
            for (Catalog catalog : snapshots.catalogs()) {
                snapshots.faults(catalog).forEach(fault -> console.warn(String.valueOf(fault.getMessage())));
            }
            TableList tables = new TableList(Inventory.of(snapshots, table -> true), console);
            printCatalogs(snapshots, tables, printer);
            tables.print(printer, false);
            printUnread(snapshots.unread(), printer);
        }
        return ExitCode.SUCCESS;
    }

    /** The list has a column for members only if some catalog comes from a package. */
    private static void printCatalogs(Snapshots snapshots, TableList tables, Printer printer) throws IOException {
        boolean hasMembers = snapshots.catalogs().stream()
                .anyMatch(catalog -> catalog.database().member().isPresent());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Catalog catalog : snapshots.catalogs()) {
            Database database = catalog.database();
            Object size = StoredSize.size(bytesOf(catalog, tables), printer);
            List<@Nullable Object> row = new ArrayList<>(row(
                    catalog.name(),
                    format(snapshots, catalog),
                    size,
                    database.path().toString()));
            if (hasMembers) {
                row.add(database.member().map(Database.Member::name).orElse(""));
            }
            rows.add(row);
        }
        Layout layout = StoredSize.withSize(Layout.EMPTY.text("catalog", "format"), printer)
                .text("path");
        printer.print((hasMembers ? layout.text("member") : layout).rows(rows));
    }

    private static void printUnread(List<Unread> unread, Printer printer) throws IOException {
        if (unread.isEmpty()) {
            return;
        }
        Layout layout =
                StoredSize.withSize(Layout.EMPTY.text("unread"), printer).text("reason", "advice");
        printer.print(layout.rows(unread.stream()
                .map(each -> row(each.place(), StoredSize.size(each.bytes(), printer), each.reason(), each.advice()))
                .toList()));
        printer.remark("(" + Amounts.count(unread.size(), "place") + " with data that is not read)");
    }

    /** A folder's size is that of its tables, as it may hold other files, and its tables may lie elsewhere. */
    private static long bytesOf(Catalog catalog, TableList tables) {
        Database database = catalog.database();
        return database.member()
                .map(Database.Member::bytes)
                .orElseGet(() -> Files.isRegularFile(database.path())
                        ? FilePaths.size(database.path(), Cancellation.NEVER)
                        : tables.bytesOf(catalog));
    }

    private static String format(Snapshots snapshots, Catalog catalog) {
        try {
            return snapshots.of(catalog).description();
        } catch (FormatException e) {
            return catalog.format() + ", unreadable";
        }
    }
}
