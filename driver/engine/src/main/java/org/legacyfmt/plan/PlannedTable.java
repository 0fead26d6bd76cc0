package org.legacyfmt.plan;

import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;

/** A view of a table with only some parts, which were planned earlier. It answers only the request that they were planned for. */
public final class PlannedTable extends FormatTable {
    private final FormatTable table;
    private final Scan scan;

    public PlannedTable(FormatTable table, Scan scan) {
        this.table = table;
        this.scan = scan;
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public TableDefinition definition() {
        return table.definition();
    }

    @Override
    public long estimatedRows() {
        return scan.parts().stream().mapToLong(Part::rowCount).sum();
    }

    @Override
    public Scan planScan(ScanRequest request) {
        return scan;
    }
}
