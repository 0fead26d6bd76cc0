package org.legacyfmt.core.block;

import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;

/** The heap that cached data takes. G1 rounds a humongous array up to whole regions, which can double its size. */
public final class HeapCost {
    private static final int REGION_BYTES = 1 << 20;

    private HeapCost() {}

    public static long ofArray(long bytes) {
        return bytes < REGION_BYTES / 2 ? bytes : (bytes / REGION_BYTES + 1) * REGION_BYTES;
    }

    public static long of(FlatVector vector) {
        if (!(vector instanceof BytesVector strings)) {
            return ofArray(vector.retainedBytes());
        }
        return ofArray(strings.data().length) + 2 * ofArray((long) strings.size() * Integer.BYTES);
    }
}
