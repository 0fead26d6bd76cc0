package org.legacyfmt.function;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;

/**
 * Turns collated text into ICU sort keys. A direct-mapped cache holds those of recent short values, as text often
 * repeats.
 */
final class CollationKeys implements Kernel {
    private static final int SLOTS = 4096;
    private static final int LONGEST_REMEMBERED = 64;

    private record Known(byte[] text, byte[] key) {}

    private final SortKeys sortKeys;
    private final Gatherer gatherer = new Gatherer();
    private final @Nullable Known[] recent = new Known[SLOTS];

    CollationKeys(String collation) {
        this.sortKeys = new SortKeys(collation);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        BytesVector texts = (BytesVector) gatherer.flatten(arguments[0]);
        VectorBuilder keys = new VectorBuilder(DataType.VARBINARY, size);
        for (int row = 0; row < size; row++) {
            if (texts.isNull(row)) {
                keys.appendNull();
            } else {
                byte[] key = keyOf(texts, row);
                keys.appendBytes(key, 0, key.length);
            }
        }
        return keys.build();
    }

    private byte[] keyOf(BytesVector texts, int row) {
        byte[] data = texts.data();
        int start = texts.starts()[row];
        int end = texts.ends()[row];
        if (end - start > LONGEST_REMEMBERED) {
            return sortKeys.of(texts.text(row));
        }
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = 31 * hash + data[i];
        }
        int slot = (hash ^ (hash >>> 12)) & (SLOTS - 1);
        Known known = recent[slot];
        if (known == null || !Arrays.equals(known.text(), 0, known.text().length, data, start, end)) {
            known = new Known(texts.bytes(row), sortKeys.of(texts.text(row)));
            recent[slot] = known;
        }
        return known.key();
    }
}
