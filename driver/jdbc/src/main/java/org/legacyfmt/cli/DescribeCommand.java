package org.legacyfmt.cli;

import static org.legacyfmt.session.Layout.row;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.scan.TableDefinition.ForeignKey;
import org.legacyfmt.core.scan.TableDefinition.Index;
import org.legacyfmt.session.Layout;
import org.legacyfmt.session.Session;
import org.legacyfmt.session.Snapshots;
import org.legacyfmt.sql.NamedTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "describe", description = "Shows a table's columns, keys, attributes and partitions.")
final class DescribeCommand extends PrintingCommand {
    /** How many of the first parts, and of the last, the table format shows. */
    private static final int PARTS_AT_EACH_END = 5;

    @Parameters(index = "1", paramLabel = "TABLE", description = "The table, with its catalog or schema if need be.")
    private String table = "";

    @Option(names = "--all", description = "List every partition or block.")
    private boolean all;

    @Override
    int print(Session session, Printer printer, Console console) throws IOException {
        session.warnings().forEach(console::warn);
        console.progress("Reading " + table);
        try (Snapshots snapshots = session.snapshots(Cancellation.NEVER)) {
            NamedTable named = TypedName.resolve(table, snapshots);
            TableDefinition definition = named.table().definition();
            String remarks = definition.remarks().isEmpty() ? "" : ": " + definition.remarks();
            printer.remark(String.join(".", named.qualifiedName()) + remarks);
            printer.remark("");
            printColumns(definition, printer);
            printKeys(definition, printer);
            printParts(StoredSize.partsOf(named.table()), printer);
        }
        return ExitCode.SUCCESS;
    }

    private static void printColumns(TableDefinition definition, Printer printer) throws IOException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Column column : definition.visibleColumns()) {
            String type = column.type() + (column.nullable() ? "" : " NOT NULL");
            rows.add(row(column.name(), type, column.nativeType(), column.remarks()));
        }
        printer.print(
                Layout.EMPTY.text("column", "type", "native_type", "remarks").rows(rows));
    }

    private static void printKeys(TableDefinition definition, Printer printer) throws IOException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        if (!definition.primaryKey().isEmpty()) {
            rows.add(row("primary key", String.join(", ", definition.primaryKey()), ""));
        }
        for (Index index : definition.indexes()) {
            rows.add(row(index.unique() ? "unique index" : "index", String.join(", ", index.columns()), index.name()));
        }
        for (ForeignKey key : definition.foreignKeys()) {
            String target = "references " + key.referencedSchema() + "." + key.referencedTable() + " ("
                    + String.join(", ", key.referencedColumns()) + ")";
            rows.add(row("foreign key", String.join(", ", key.columns()), target));
        }
        if (!rows.isEmpty()) {
            printer.print(Layout.EMPTY.text("key", "columns", "remarks").rows(rows));
        }
    }

    /** A part that cannot be read is never left out. */
    private void printParts(List<? extends Part> parts, Printer printer) throws IOException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        StoredSize total = StoredSize.NOTHING;
        for (int i = 0; i < parts.size(); i++) {
            StoredSize stored = StoredSize.of(parts.get(i));
            total = total.plus(stored);
            boolean atAnEnd = Math.min(i, parts.size() - 1 - i) < PARTS_AT_EACH_END;
            if (all || atAnEnd || !printer.isForPeople() || !stored.fault().isEmpty()) {
                rows.add(row(parts.get(i).name(), stored.rows(), stored.size(printer), stored.fault()));
            }
        }
        Layout layout = StoredSize.withSize(Layout.EMPTY.text("part").bigint("rows"), printer);
        printer.print(layout.text("fault").rows(rows));
        String content = total.fault().isEmpty()
                ? ", " + Amounts.count(total.knownRows(), "row") + ", " + Amounts.size(total.knownBytes())
                : "";
        String omitted = rows.size() < parts.size() ? "; --all lists every part" : "";
        printer.remark("(" + Amounts.count(parts.size(), "part") + content + omitted + ")");
    }
}
