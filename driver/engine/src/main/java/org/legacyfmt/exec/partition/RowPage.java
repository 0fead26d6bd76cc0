package org.legacyfmt.exec.partition;

import java.util.function.Supplier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Columns;

/**
 * The rows from {@code from} up to {@code to} of a batch that is in memory or on disk.
 *
 * @param bytesPerRow without dictionaries
 */
record RowPage(Supplier<Batch> batch, int from, int to, long bytesPerRow) {
    int size() {
        return to - from;
    }

    RowPage slice(int start, int end) {
        return new RowPage(batch, start, end, bytesPerRow);
    }

    /** Its rows alone, which stay valid for as long as they are kept. */
    Batch load(int width) {
        Batch whole = batch.get();
        if (size() == whole.size()) {
            return whole;
        }
        int[] rows = Columns.sequence(new int[size()], from, size());
        return Batch.of(
                size(),
                Columns.all(whole, width).stream()
                        .map(column -> column.take(rows, rows.length))
                        .toList());
    }
}
