package org.legacyfmt.exec.sort;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Batches;

/**
 * Sorted rows in numbered batches, in memory or on disk.
 *
 * @param fences the keys of each batch's first row; null where those would take too much memory
 */
record SortedRun(int batches, Reader reader, FlatVector @Nullable [] fences) {
    interface Reader {
        /** The batches from {@code from} up to {@code to}. */
        Batches read(int from, int to);
    }

    Batches read() {
        return reader.read(0, batches);
    }
}
