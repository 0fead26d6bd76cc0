package org.legacyfmt.cli.encode;

import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Vector;

/** Copies of consecutive batches, for another thread to encode. */
final class BatchChunk {
    /** A larger dictionary is not kept alive by the rows that point into it. */
    private static final long MAX_SHARED_DICTIONARY_BYTES = 256 << 10;

    private final int width;
    private final List<Batch> batches = new ArrayList<>();
    private long bytes;

    BatchChunk(int width) {
        this.width = width;
    }

    void add(Batch batch) {
        List<Vector> copies = new ArrayList<>(width);
        for (int column = 0; column < width; column++) {
            Vector copy = copy(batch.column(column));
            copies.add(copy);
            bytes += weigh(copy);
        }
        batches.add(Batch.of(batch.size(), copies));
    }

    List<Batch> batches() {
        return batches;
    }

    /** The size of the values as if none shared a dictionary, so that a chunk ends at the same row on every run. */
    long bytes() {
        return bytes;
    }

    private static Vector copy(Vector vector) {
        return vector instanceof DictionaryVector coded
                        && (coded.dictionary() instanceof ObjectVector
                                || coded.dictionary().retainedBytes() > MAX_SHARED_DICTIONARY_BYTES)
                ? vector.flat()
                : vector.copy();
    }

    private static long weigh(Vector vector) {
        FlatVector values = vector instanceof DictionaryVector coded ? coded.dictionary() : vector.flat();
        if (values instanceof ObjectVector) {
            return values.retainedBytes();
        }
        long weight = (long) Long.BYTES * vector.size();
        if (values instanceof BytesVector text) {
            int[] codes = vector instanceof DictionaryVector coded ? coded.codes() : null;
            for (int row = 0; row < vector.size(); row++) {
                int entry = codes == null ? row : codes[row];
                weight += text.isNull(entry) ? 0 : text.ends()[entry] - text.starts()[entry];
            }
        }
        return weight;
    }
}
