package org.legacyfmt.cli;

import static org.legacyfmt.session.Layout.row;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Inventory;
import org.legacyfmt.session.Layout;
import org.legacyfmt.session.TableFacts;

/** Tables with their rows and sizes. One that cannot be read is listed with the reason. */
final class TableList {
    private record Measured(Catalog catalog, FormatTable table, StoredSize stored) {}

    private final List<Measured> tables = new ArrayList<>();

    TableList(Inventory inventory, Console console) {
        for (Inventory.Entry entry : inventory.tables()) {
            console.progress("Counting " + inventory.position(tables.size()));
            tables.add(new Measured(entry.catalog(), entry.table(), StoredSize.of(entry.table())));
        }
    }

    /** The bytes in those of a database's tables that can be read. */
    long bytesOf(Catalog catalog) {
        return tables.stream()
                .filter(measured -> measured.catalog().equals(catalog))
                .mapToLong(measured -> measured.stored().knownBytes())
                .sum();
    }

    void print(Printer printer, boolean withSystemTables) throws IOException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Measured measured : tables) {
            FormatTable table = measured.table();
            StoredSize stored = measured.stored();
            if (withSystemTables || !table.isSystem()) {
                String remarks = stored.fault().isEmpty() ? TableFacts.remarks(table) : stored.fault();
                rows.add(row(
                        measured.catalog().name(),
                        table.schemaName(),
                        table.name(),
                        stored.rows(),
                        stored.size(printer),
                        Objects.toString(remarks, "")));
            }
        }
        Layout counts = Layout.EMPTY.text("catalog", "schema", "table").bigint("rows");
        printer.print(StoredSize.withSize(counts, printer).text("remarks").rows(rows));
        printer.remark("(" + Amounts.count(rows.size(), "table") + ")");
    }
}
