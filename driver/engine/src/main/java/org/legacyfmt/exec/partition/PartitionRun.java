package org.legacyfmt.exec.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.store.StoredRows;
import org.legacyfmt.plan.SortKey;

/**
 * Neighbouring rows of the input, sorted by the partitioner's keys.
 *
 * @param position that of its first row in the input
 * @param fences two rows of keys for each page: those of its first row, and those of a random one
 */
record PartitionRun(long position, List<RowPage> pages, List<SortKey> keys, FlatVector[] fences) {
    /** A place among the sorted keys: just before, or just after, the rows that have the keys of one row of {@code values}. */
    record Splitter(FlatVector[] values, int row, boolean isAfter) {}

    private record Place(int page, int row) {}

    /** The rows between two splitters. A missing one stands for that end of the run. */
    List<RowPage> between(@Nullable Splitter low, @Nullable Splitter high) {
        Place start = low == null ? new Place(0, 0) : find(low);
        Place end = high == null ? new Place(pages.size(), 0) : find(high);
        List<RowPage> slices = new ArrayList<>();
        for (int index = start.page(); index <= Math.min(end.page(), pages.size() - 1); index++) {
            RowPage page = pages.get(index);
            int from = index == start.page() ? start.row() : 0;
            int to = index == end.page() ? end.row() : page.size();
            if (from < to) {
                slices.add(page.slice(from, to));
            }
        }
        return slices;
    }

    private Place find(Splitter splitter) {
        StoredRows firsts = StoredRows.of(Arrays.asList(fences));
        int page = countBefore((key, row) -> firsts.column(key, 2 * row, 1), pages.size(), splitter) - 1;
        if (page < 0) {
            return new Place(0, 0);
        }
        StoredRows rows = pages.get(page).rows().get();
        return new Place(
                page,
                countBefore(
                        (key, row) -> rows.column(keys.get(key).column(), row, 1),
                        pages.get(page).size(),
                        splitter));
    }

    private int countBefore(KeyReader sorted, int size, Splitter splitter) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (InliningBarrier.call(() -> precedes(sorted, middle, splitter))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean precedes(KeyReader sorted, int row, Splitter splitter) {
        for (int key = 0; key < keys.size(); key++) {
            int order = RowOrder.compare(
                    keys.get(key), sorted.read(key, row).flat(), 0, splitter.values()[key], splitter.row());
            if (order != 0) {
                return order < 0;
            }
        }
        return splitter.isAfter();
    }

    private interface KeyReader {
        /** One value. */
        Vector read(int key, int row);
    }
}
