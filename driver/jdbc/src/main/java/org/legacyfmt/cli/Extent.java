package org.legacyfmt.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.output.Printer;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.session.Layout;

/**
 * How much a table or a part of one holds.
 *
 * @param fault why that is not known; empty if it is
 */
record Extent(long knownRows, long knownBytes, String fault) {
    static final Extent NOTHING = new Extent(0, 0, "");

    static List<? extends Part> partsOf(FormatTable table) {
        return table.planScan(ScanRequest.of(List.of())).parts();
    }

    static Extent of(FormatTable table) {
        try {
            return partsOf(table).stream().map(Extent::of).reduce(NOTHING, Extent::plus);
        } catch (FormatException e) {
            return unknown(e);
        }
    }

    static Extent of(Part part) {
        try {
            return new Extent(part.rowCount(), part.storedBytes(), "");
        } catch (FormatException e) {
            return unknown(e);
        }
    }

    /** Adds the column for {@link #size}: rounded for people, and in bytes for programs. */
    static Layout withSize(Layout layout, Printer printer) {
        return printer.isForPeople() ? layout.text("size") : layout.bigint("bytes");
    }

    Extent plus(Extent other) {
        return new Extent(
                knownRows + other.knownRows, knownBytes + other.knownBytes, fault.isEmpty() ? other.fault : fault);
    }

    @Nullable
    Long rows() {
        return fault.isEmpty() ? knownRows : null;
    }

    @Nullable
    Object size(Printer printer) {
        return fault.isEmpty() ? size(knownBytes, printer) : null;
    }

    static Object size(long bytes, Printer printer) {
        return printer.isForPeople() ? Amounts.size(bytes) : (Object) bytes;
    }

    private static Extent unknown(FormatException failure) {
        return new Extent(0, 0, String.valueOf(failure.getMessage()));
    }
}
