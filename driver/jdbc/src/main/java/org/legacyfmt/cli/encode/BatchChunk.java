package org.legacyfmt.cli.encode;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Vector;

/** Copies of consecutive batches, for another thread to encode. */
final class BatchChunk {
    /** Past this, rows are copied out of their dictionaries rather than keep more of them alive. */
    private static final long MAX_DICTIONARY_BYTES = Heap.SIZE / 32;

    private final Set<FlatVector> dictionaries = Sets.newIdentityHashSet();
    private long dictionaryBytes;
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

    private Vector copy(Vector vector) {
        return vector instanceof DictionaryVector coded && !keeps(coded.dictionary()) ? vector.flat() : vector.copy();
    }

    private boolean keeps(FlatVector dictionary) {
        if (!(dictionary instanceof ObjectVector)
                && dictionaryBytes + dictionary.retainedBytes() <= MAX_DICTIONARY_BYTES
                && dictionaries.add(dictionary)) {
            dictionaryBytes += dictionary.retainedBytes();
        }
        return dictionaries.contains(dictionary);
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
