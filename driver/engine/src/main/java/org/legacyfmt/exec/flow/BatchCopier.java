package org.legacyfmt.exec.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;

/** Copies batches so that they can be kept, and weighs the copies. For one thread. */
public final class BatchCopier {
    private static final int BYTES_PER_VECTOR = 100;

    public record Copy(Batch batch, long bytes) {}

    private final @Nullable FlatVector[] dictionaries;

    public BatchCopier(int width) {
        dictionaries = new FlatVector[width];
    }

    /** Copies keep their dictionaries alive, so the first that uses one is charged for it. */
    public Copy copy(Batch batch) {
        List<Vector> columns = new ArrayList<>(dictionaries.length);
        long bytes = BYTES_PER_VECTOR;
        for (int column = 0; column < dictionaries.length; column++) {
            Vector vector = batch.column(column).copy();
            columns.add(vector);
            bytes += BYTES_PER_VECTOR + vector.retainedBytes();
            if (vector instanceof DictionaryVector coded && coded.dictionary() != dictionaries[column]) {
                dictionaries[column] = coded.dictionary();
                bytes += coded.dictionary().retainedBytes();
            }
        }
        return new Copy(Batch.of(batch.size(), columns), bytes);
    }
}
