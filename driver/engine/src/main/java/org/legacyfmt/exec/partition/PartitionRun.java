package org.legacyfmt.exec.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.SortKey;

/**
 * Neighbouring rows of the input, sorted by their partition keys alone.
 *
 * @param position that of its first row in the input
 * @param fences the keys of each page's first row
 */
record PartitionRun(long position, List<RowPage> pages, List<Integer> keys, FlatVector[] fences) {
    private static final SortKey ASCENDING = RowOrder.ascending(0);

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
        int page = countBefore(Arrays.asList(fences), pages.size(), splitter) - 1;
        if (page < 0) {
            return new Place(0, 0);
        }
        Batch rows = pages.get(page).batch().get();
        return new Place(page, countBefore(Columns.all(Columns.view(rows, keys), keys.size()), rows.size(), splitter));
    }

    private static int countBefore(List<? extends Vector> sorted, int size, Splitter splitter) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (precedes(sorted, middle, splitter)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static boolean precedes(List<? extends Vector> columns, int row, Splitter splitter) {
        for (int key = 0; key < columns.size(); key++) {
            FlatVector wanted = splitter.values()[key];
            int order = columns.get(key) instanceof DictionaryVector coded
                    ? RowOrder.compare(ASCENDING, coded.dictionary(), coded.codes()[row], wanted, splitter.row())
                    : RowOrder.compare(ASCENDING, columns.get(key).flat(), row, wanted, splitter.row());
            if (order != 0) {
                return order < 0;
            }
        }
        return splitter.isAfter();
    }
}
