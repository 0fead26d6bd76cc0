package org.legacyfmt.q.storage;

import java.nio.ByteBuffer;
import org.legacyfmt.core.vector.Vector;

/** Decodes the indices of an enumeration as the symbols of its domain. */
final class EnumerationDecoder implements Decoder {
    private final QType indexType;
    private final Domain domain;
    private final String place;
    private long[] wide = {};
    private int[] codes = {};

    EnumerationDecoder(QType indexType, Domain domain, String place) {
        this.indexType = indexType;
        this.domain = domain;
        this.place = place;
    }

    @Override
    public Vector decode(ByteBuffer elements, int count) {
        if (codes.length < count) {
            codes = new int[count];
            wide = new long[indexType == QType.LONG ? count : 0];
        }
        if (indexType == QType.LONG) {
            elements.asLongBuffer().get(wide, 0, count);
            narrow(wide, codes, count);
        } else {
            elements.asIntBuffer().get(codes, 0, count);
            check(codes, count);
        }
        return domain.lookUp(codes, count, place);
    }

    private void narrow(long[] indices, int[] target, int count) {
        int size = domain.size();
        // The sign bit is set if any index is negative or past the end, which is rare.
        long outside = 0;
        for (int i = 0; i < count; i++) {
            long index = indices[i];
            outside |= index | (size - 1 - index);
            target[i] = (int) index;
        }
        for (int i = 0; outside < 0 && i < count; i++) {
            if (indices[i] < 0 || indices[i] >= size) {
                target[i] = nullCode(indices[i], Long.MIN_VALUE);
            }
        }
    }

    private void check(int[] indices, int count) {
        int size = domain.size();
        for (int i = 0; i < count; i++) {
            if (indices[i] < 0 || indices[i] >= size) {
                indices[i] = nullCode(indices[i], Integer.MIN_VALUE);
            }
        }
    }

    private int nullCode(long index, long nullIndex) {
        if (index != nullIndex) {
            throw domain.outside(index, place);
        }
        return domain.size();
    }
}
