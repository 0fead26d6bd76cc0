package org.legacyfmt.exec.window;

import org.legacyfmt.core.vector.FlatVector;

/** Numbers the rows of a chunk that count: all of them, or for IGNORE NULLS those that have a value. */
final class CountedRows {
    private final boolean all;
    private final int[] before;
    private final int[] rows;

    CountedRows(Chunk chunk, int column, boolean ignoresNulls) {
        FlatVector values = chunk.columns()[column];
        all = !ignoresNulls || !values.mayHaveNulls();
        int size = all ? 0 : chunk.size();
        chunk.reserve(2L * Integer.BYTES * size);
        before = new int[size + 1];
        rows = new int[size];
        for (int row = 0; row < size; row++) {
            rows[before[row]] = row;
            before[row + 1] = before[row] + (values.isNull(row) ? 0 : 1);
        }
    }

    /** How many of them come before a row. */
    int before(int row) {
        return all ? row : before[row];
    }

    int row(int number) {
        return all ? number : rows[number];
    }
}
