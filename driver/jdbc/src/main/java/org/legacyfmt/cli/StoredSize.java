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
 * The rows and bytes of a table, or of one of its parts.
 *
 * @param fault why that is not known; empty if it is
 */
record StoredSize(long knownRows, long knownBytes, String fault) {
    static final StoredSize NOTHING = new StoredSize(0, 0, "");

    static List<? extends Part> partsOf(FormatTable table) {
        return table.planScan(ScanRequest.of(List.of())).parts();
    }

    static StoredSize of(FormatTable table) {
        try {
            return partsOf(table).stream().map(StoredSize::of).reduce(NOTHING, StoredSize::plus);
        } catch (FormatException e) {
            return unknown(e);
        }
    }

    static StoredSize of(Part part) {
        try {
            return new StoredSize(part.rowCount(), part.storedBytes(), "");
        } catch (FormatException e) {
            return unknown(e);
        }
    }

    /** Adds the column for {@link #size}: rounded for people, and in bytes for programs. */
    static Layout withSize(Layout layout, Printer printer) {
        return printer.isForPeople() ? layout.text("size") : layout.bigint("bytes");
    }

    StoredSize plus(StoredSize other) {
        return new StoredSize(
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

    private static StoredSize unknown(FormatException failure) {
        return new StoredSize(0, 0, String.valueOf(failure.getMessage()));
    }
}
