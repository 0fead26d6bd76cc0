package org.legacyfmt.exec.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;

/** Copies of batches keep their dictionaries alive, so the first that uses one is charged for it. For one thread. */
public final class DictionaryCharges {
    private final @Nullable FlatVector[] latest;

    public DictionaryCharges(int width) {
        latest = new FlatVector[width];
    }

    /** What the dictionaries take that the batch before did not have. */
    public long charge(List<Vector> columns) {
        long bytes = 0;
        for (int column = 0; column < latest.length; column++) {
            if (columns.get(column) instanceof DictionaryVector coded && coded.dictionary() != latest[column]) {
                latest[column] = coded.dictionary();
                bytes += coded.dictionary().retainedBytes();
            }
        }
        return bytes;
    }
}
