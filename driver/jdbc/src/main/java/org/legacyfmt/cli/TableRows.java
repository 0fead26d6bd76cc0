package org.legacyfmt.cli;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.session.Rows;
import org.legacyfmt.sql.ResultColumn;

/** A whole table in storage order. It bypasses SQL, so that several tables can be read from one snapshot. */
final class TableRows implements Rows {
    private final List<ResultColumn> columns;
    private final Iterator<? extends Split> splits;
    private @Nullable BatchEnumerator batches;

    TableRows(FormatTable table) {
        columns = table.definition().visibleColumns().stream()
                .map(column -> new ResultColumn(column.name(), column.type(), column.nullable(), List.of()))
                .toList();
        splits = table.planScan(ScanRequest.of(table.visiblePositions())).parts().stream()
                .flatMap(part -> part.splits().stream())
                .iterator();
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public @Nullable Batch next() {
        while (batches == null || !batches.moveNext()) {
            close();
            if (!splits.hasNext()) {
                return null;
            }
            batches = splits.next().open();
        }
        return batches;
    }

    @Override
    public void close() {
        if (batches != null) {
            batches.close();
            batches = null;
        }
    }
}
