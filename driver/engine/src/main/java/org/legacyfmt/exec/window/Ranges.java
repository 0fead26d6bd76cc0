package org.legacyfmt.exec.window;

import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.SortKey;

/** The stretches of sorted rows that are equal in some keys. */
final class Ranges {
    private final int[] rangeOfRow;
    private final int[] starts;

    Ranges(FlatVector[] columns, int size, List<SortKey> keys, Cancellation cancellation) {
        RowOrder order = new RowOrder(keys);
        rangeOfRow = new int[size];
        for (int row = 1; row < size; row++) {
            rangeOfRow[row] = rangeOfRow[row - 1] + (order.compare(columns, row - 1, columns, row) == 0 ? 0 : 1);
            if (row % Batch.MAX_ROWS == 0) {
                cancellation.check();
            }
        }
        starts = new int[rangeOfRow[size - 1] + 2];
        for (int row = 0; row < size; row++) {
            starts[rangeOfRow[row] + 1] = row + 1;
        }
    }

    /** How many ranges come before that of a row. */
    int number(int row) {
        return rangeOfRow[row];
    }

    int start(int row) {
        return starts[rangeOfRow[row]];
    }

    /** One past the last row of a row's range. */
    int end(int row) {
        return starts[rangeOfRow[row] + 1];
    }
}
