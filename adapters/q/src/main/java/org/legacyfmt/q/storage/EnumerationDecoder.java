package org.legacyfmt.q.storage;

import java.nio.ByteBuffer;
import org.legacyfmt.core.vector.DictionaryVector;

/** Decodes the indices of an enumeration as codes into its domain. */
final class EnumerationDecoder implements Decoder {
    private final QType indexType;
    private final Symbols domain;
    private final String place;
    private long[] wide = {};
    private int[] codes = {};

    EnumerationDecoder(QType indexType, Symbols domain, String place) {
        this.indexType = indexType;
        this.domain = domain;
        this.place = place;
    }

    @Override
    public DictionaryVector decode(ByteBuffer elements, int count) {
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
        domain.checkDecodable(codes, count, place);
        return new DictionaryVector(domain.dictionary(), codes, count);
    }

    private void narrow(long[] indices, int[] target, int count) {
        int size = domain.size();
        for (int i = 0; i < count; i++) {
            long index = indices[i];
            target[i] = index >= 0 && index < size ? (int) index : nullCode(index, Long.MIN_VALUE);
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
