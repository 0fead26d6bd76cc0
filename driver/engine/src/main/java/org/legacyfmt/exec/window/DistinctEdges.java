package org.legacyfmt.exec.window;

import java.util.List;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.sort.RowOrder;

/** DISTINCT over a sliding frame: tells whether the row at one of its edges is alone in it with its keys. */
final class DistinctEdges {
    private final CountedRows counted;
    private final PageCursor previous;
    private final PageCursor next;

    DistinctEdges(PartitionedRows rows, CountedRows counted, List<Integer> keys) {
        PartitionedRows links = Occurrences.link(rows, counted, RowOrder.ascending(keys));
        this.counted = counted;
        this.previous = links.cursor(List.of(Occurrences.PREVIOUS));
        this.next = links.cursor(List.of(Occurrences.NEXT));
    }

    /** Whether no row from {@code low} up to this one has its keys. */
    boolean isFirstFrom(int low, int row) {
        return link(previous, row) < low;
    }

    /** Whether no row after this one and before {@code high} has its keys. */
    boolean isLastBefore(int high, int row) {
        return link(next, row) >= high;
    }

    private long link(PageCursor links, int row) {
        int at = links.seek(counted.before(row));
        return ((LongVector) links.column(0)).values()[at];
    }
}
