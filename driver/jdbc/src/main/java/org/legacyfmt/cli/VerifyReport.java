package org.legacyfmt.cli;

import static org.legacyfmt.session.Layout.row;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.output.RowWriter;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Inventory;
import org.legacyfmt.session.Layout;

/** The report of {@code verify}. People get each line as soon as it is known, and programs get rows. */
final class VerifyReport {
    private static final Layout LAYOUT = Layout.EMPTY.text("catalog", "schema", "table", "status", "fault");
    private static final String UNREAD = "unread";
    private static final int STATUS_WIDTH = "unsupported ".length();

    private record Verdict(String status, @Nullable String fault) {}

    private final Printer printer;
    private final @Nullable RowWriter rows;
    private final Set<String> advice = new LinkedHashSet<>();
    private long tableCount;
    private long faultCount;

    VerifyReport(Printer printer) throws IOException {
        this.printer = printer;
        this.rows = printer.isForPeople() ? null : printer.begin(LAYOUT.columns());
    }

    void ofDatabase(Catalog catalog, List<FormatException> faults) throws IOException {
        for (Verdict verdict : counted(faults)) {
            write(catalog.name(), row(catalog.name(), null, null, verdict.status(), verdict.fault()), verdict);
        }
    }

    void ofTable(Inventory.Entry entry, List<FormatException> faults) throws IOException {
        tableCount++;
        FormatTable table = entry.table();
        for (Verdict verdict : faults.isEmpty() ? Set.of(new Verdict("ok", null)) : counted(faults)) {
            write(
                    entry.name(),
                    row(entry.catalog().name(), table.schemaName(), table.name(), verdict.status(), verdict.fault()),
                    verdict);
        }
    }

    void ofUnread(Unread unread) throws IOException {
        faultCount++;
        if (rows != null) {
            rows.write(row(null, null, null, UNREAD, unread.message()));
        }
        printer.remark(Strings.padEnd(UNREAD, STATUS_WIDTH, ' ') + unread.message());
    }

    void finish() throws IOException {
        if (rows != null) {
            rows.finish();
        }
        String faults = faultCount == 0 ? "no faults" : Amounts.count(faultCount, "fault");
        printer.remark("(" + Amounts.count(tableCount, "table") + ", " + faults + ")");
    }

    boolean areAllSound() {
        return faultCount == 0;
    }

    /** How to give the options that the faults name. */
    Set<String> advice() {
        return advice;
    }

    /** A fault that several columns run into counts once. */
    private Set<Verdict> counted(List<FormatException> faults) {
        Set<Verdict> verdicts = new LinkedHashSet<>();
        for (FormatException fault : faults) {
            verdicts.add(new Verdict(Ascii.toLowerCase(fault.fault().name()).replace('_', ' '), fault.getMessage()));
            Advice.optionNamedIn(String.valueOf(fault.getMessage())).ifPresent(advice::add);
        }
        faultCount += verdicts.size();
        return verdicts;
    }

    private void write(String name, List<@Nullable Object> row, Verdict verdict) throws IOException {
        if (rows != null) {
            rows.write(row);
        }
        String fault = verdict.fault() == null ? "" : ": " + verdict.fault();
        printer.remark(Strings.padEnd(verdict.status() + " ", STATUS_WIDTH, ' ') + name + fault);
    }
}
