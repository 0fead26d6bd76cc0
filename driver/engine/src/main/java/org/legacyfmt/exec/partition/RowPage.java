package org.legacyfmt.exec.partition;

import java.util.function.Supplier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.store.StoredRows;

/**
 * The rows from {@code from} up to {@code to} of some that are in memory or on disk.
 *
 * @param bytesPerRow without dictionaries
 */
record RowPage(Supplier<StoredRows> rows, int from, int to, long bytesPerRow) {
    int size() {
        return to - from;
    }

    RowPage slice(int start, int end) {
        return new RowPage(rows, start, end, bytesPerRow);
    }

    /** Its rows alone, which stay valid for as long as they are kept. */
    Batch load(int width) {
        return rows.get().batch(width, from, size());
    }
}
