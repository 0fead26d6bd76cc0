package org.legacyfmt.tde.storage;

import org.legacyfmt.core.Cache;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.ConstantValues;
import org.legacyfmt.core.block.DictionaryValues;
import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.block.ValueDictionary;
import org.legacyfmt.core.block.ZoneMap;

/**
 * The codes of a segment whose column has a dictionary. It is cached without the dictionary, which all segments share
 * and which is evicted on its own.
 *
 * @param least with {@code greatest}, the range of the codes that are not NULL; both are 0 if there are none
 */
record CodedSegment(PackedCodes codes, boolean hasNulls, int least, int greatest) implements Cache.Entry {
    private static final int OVERHEAD_BYTES = 64;

    static CodedSegment encode(long[] cells, long mask, TokenDictionary dictionary) {
        dictionary.encode(cells, mask);
        // Subtracting 1 without a sign makes code 0, which may be NULL, the greatest instead of the least.
        int leastAboveZero = Integer.MAX_VALUE;
        int least = Integer.MAX_VALUE;
        int greatest = 0;
        for (long cell : cells) {
            int code = (int) cell;
            leastAboveZero = Math.min(leastAboveZero, (code - 1) & Integer.MAX_VALUE);
            least = Math.min(least, code);
            greatest = Math.max(greatest, code);
        }
        boolean hasNulls = least < dictionary.values().firstValue();
        // One code stands for all the rows of a constant segment.
        PackedCodes codes = PackedCodes.pack(least == greatest ? new long[0] : cells, 0, greatest);
        return new CodedSegment(codes, hasNulls, hasNulls && greatest > 0 ? leastAboveZero + 1 : least, greatest);
    }

    Segment with(ValueDictionary dictionary) {
        boolean hasValues = greatest >= dictionary.firstValue();
        boolean constant = least == greatest && hasNulls != hasValues;
        ColumnValues values = constant
                ? new ConstantValues(dictionary.entries().take(new int[] {least}, 1))
                : new DictionaryValues(dictionary, codes);
        boolean bounded = hasValues
                && (dictionary.ascending() || least == greatest)
                && dictionary.longest() <= ZoneMap.MAX_BOUND_BYTES;
        return new Segment(
                values,
                new ZoneMap(
                        hasNulls,
                        hasValues,
                        bounded ? dictionary.value(least) : null,
                        bounded ? dictionary.value(greatest) : null));
    }

    @Override
    public long retainedBytes() {
        return OVERHEAD_BYTES + codes.retainedBytes();
    }
}
