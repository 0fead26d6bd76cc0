package org.legacyfmt.q.storage;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.legacyfmt.core.vector.BytesVector;

/** Decodes guids, of which the one of all zeros is null. */
final class GuidDecoder implements Decoder {
    private static final int WIDTH = QType.GUID.width();

    private byte[] data = {};
    private int[] starts = {};
    private int[] ends = {};
    private boolean[] nulls = {};

    @Override
    public BytesVector decode(ByteBuffer elements, int count) {
        if (starts.length < count) {
            data = new byte[count * WIDTH];
            starts = new int[count];
            ends = new int[count];
            nulls = new boolean[count];
            Arrays.setAll(starts, i -> i * WIDTH);
            Arrays.setAll(ends, i -> (i + 1) * WIDTH);
        }
        elements.get(0, data, 0, count * WIDTH);
        boolean anyNull = false;
        for (int i = 0; i < count; i++) {
            nulls[i] = (elements.getLong(i * WIDTH) | elements.getLong(i * WIDTH + Long.BYTES)) == 0;
            anyNull |= nulls[i];
        }
        return new BytesVector(data, starts, ends, anyNull ? nulls : null, count);
    }
}
