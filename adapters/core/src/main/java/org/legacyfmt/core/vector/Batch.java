package org.legacyfmt.core.vector;

import java.util.List;

/** Some rows of a table. Columns may be decoded only when asked for, and are valid until their producer moves on. */
public interface Batch {
    /** Few enough for the vectors of one pipeline to stay in the processor's cache. */
    int MAX_ROWS = 2048;

    static Batch of(int size, List<? extends Vector> columns) {
        return new Batch() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public Vector column(int index) {
                return columns.get(index);
            }
        };
    }

    /** The number of rows, from 1 to {@link #MAX_ROWS}. */
    int size();

    /** All rows of a column. Asking again gives the same vector at no cost. */
    Vector column(int index);

    /**
     * The given rows of a column, in ascending order, so that a reader need not decode what a filter has dropped. The
     * result is valid until this method is called again for the same column; {@link #column(int)} is not disturbed.
     */
    default Vector column(int index, int[] rows, int count) {
        return column(index).take(rows, count);
    }
}
