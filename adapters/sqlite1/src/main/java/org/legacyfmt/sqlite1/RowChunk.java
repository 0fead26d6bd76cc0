package org.legacyfmt.sqlite1;

import java.util.Arrays;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;

/**
 * Rows that are read from the file together, and only once a column needs them: a region, or what a lookup found. They
 * are served in batches of {@link Batch#MAX_ROWS}, to one thread.
 */
interface RowChunk {
    /** The numbers from 0 up to {@code count}. */
    static int[] firstRows(int count) {
        int[] rows = new int[count];
        Arrays.setAll(rows, row -> row);
        return rows;
    }

    int count();

    /** One column of the batch of {@code size} rows that starts at row {@code first}. */
    Vector column(int index, int first, int size);

    /** Some rows of such a batch. */
    Vector column(int index, int first, int[] rows, int count);
}
