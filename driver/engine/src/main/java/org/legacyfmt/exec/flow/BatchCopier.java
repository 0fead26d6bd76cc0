package org.legacyfmt.exec.flow;

import java.util.List;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;

/** Copies batches so that they can be kept, and weighs the copies. For one thread. */
public final class BatchCopier {
    private static final int BYTES_PER_VECTOR = 100;

    public record Copy(Batch batch, long bytes) {}

    private final int width;
    private final DictionaryCharges dictionaries;

    public BatchCopier(int width) {
        this.width = width;
        this.dictionaries = new DictionaryCharges(width);
    }

    public Copy copy(Batch batch) {
        List<Vector> columns = Columns.all(batch, width);
        columns.replaceAll(Vector::copy);
        long bytes = BYTES_PER_VECTOR + dictionaries.charge(columns);
        for (Vector column : columns) {
            bytes += BYTES_PER_VECTOR + column.retainedBytes();
        }
        return new Copy(Batch.of(batch.size(), columns), bytes);
    }
}
