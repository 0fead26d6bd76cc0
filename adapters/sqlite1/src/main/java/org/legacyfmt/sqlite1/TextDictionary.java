package org.legacyfmt.sqlite1;

import java.util.Arrays;
import java.util.Optional;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;

/** Codes text that repeats, so that it takes less of the cache and is compared and grouped once for each value. */
final class TextDictionary {
    private static final int MAX_ENTRIES = 4096;
    private static final int MIN_ROWS_PER_ENTRY = 4;
    private static final int SLOT_BITS = 13;
    private static final int FREE = 0;

    private TextDictionary() {}

    /** Gives nothing if too few values repeat. */
    static Optional<DictionaryVector> encode(BytesVector text) {
        int[] firstRows = new int[Math.min(MAX_ENTRIES, text.size() / MIN_ROWS_PER_ENTRY)];
        int[] codesPlusOne = new int[1 << SLOT_BITS];
        int[] codes = new int[text.size()];
        int entries = 0;
        for (int row = 0; row < codes.length; row++) {
            int slot = slotOf(text, row);
            while (codesPlusOne[slot] != FREE && !same(text, firstRows[codesPlusOne[slot] - 1], row)) {
                slot = (slot + 1) % codesPlusOne.length;
            }
            if (codesPlusOne[slot] == FREE) {
                if (entries == firstRows.length) {
                    return Optional.empty();
                }
                firstRows[entries++] = row;
                codesPlusOne[slot] = entries;
            }
            codes[row] = codesPlusOne[slot] - 1;
        }
        return Optional.of(new DictionaryVector(text.take(firstRows, entries), codes, codes.length));
    }

    private static int slotOf(BytesVector text, int row) {
        byte[] data = text.data();
        int hash = 0;
        for (int position = text.starts()[row], end = text.ends()[row]; position < end; position++) {
            hash = hash * 31 + data[position];
        }
        return (hash * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    }

    private static boolean same(BytesVector text, int left, int right) {
        int[] starts = text.starts();
        int[] ends = text.ends();
        return text.isNull(left) == text.isNull(right)
                && Arrays.equals(text.data(), starts[left], ends[left], text.data(), starts[right], ends[right]);
    }
}
