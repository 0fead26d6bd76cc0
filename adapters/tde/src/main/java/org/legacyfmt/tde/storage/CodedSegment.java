package org.legacyfmt.tde.storage;

import org.legacyfmt.core.Cache;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.ConstantValues;
import org.legacyfmt.core.block.DictionaryValues;
import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.block.ValueDictionary;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.io.DataFile;

/**
 * The codes of a segment whose column has a dictionary. It is cached without the dictionary, which all segments share
 * and which is evicted on its own.
 *
 * @param least with {@code greatest}, bounds on the codes that are not NULL; both are 0 if there are none
 */
record CodedSegment(PackedCodes codes, boolean hasNulls, int least, int greatest) implements Cache.Entry {
    private static final int OVERHEAD_BYTES = 64;

    static CodedSegment read(DataFile file, CellStream cells, RowGroup group, TokenDictionary dictionary) {
        TokenSink sink = new TokenSink(group.rows(), cells.mask(), dictionary);
        cells.read(file, group.firstRow(), group.rows(), sink);
        int firstValue = dictionary.values().firstValue();
        boolean hasNulls = sink.least < firstValue;
        int least = hasNulls && sink.greatest > 0 ? firstValue : sink.least;
        // A constant segment needs no codes.
        PackedCodes codes = sink.least == sink.greatest ? new PackedCodes(new byte[0], 0, Byte.SIZE) : sink.codes();
        return new CodedSegment(codes, hasNulls, least, sink.greatest);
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

    /** Turns tokens into codes, and notes their range. */
    private static final class TokenSink extends CellSink {
        private final long mask;
        private final TokenDictionary dictionary;
        int least = Integer.MAX_VALUE;
        int greatest;

        TokenSink(int count, long mask, TokenDictionary dictionary) {
            super(count, codeWidth(dictionary.values().size()));
            this.mask = mask;
            this.dictionary = dictionary;
        }

        @Override
        void convert(long[] cells, int count) {
            dictionary.encode(cells, count, mask);
            int low = least;
            int high = greatest;
            for (int i = 0; i < count; i++) {
                low = Math.min(low, (int) cells[i]);
                high = Math.max(high, (int) cells[i]);
            }
            least = low;
            greatest = high;
        }

        private static int codeWidth(int entries) {
            return entries <= 1 << Byte.SIZE ? Byte.BYTES : entries <= 1 << Short.SIZE ? Short.BYTES : Integer.BYTES;
        }
    }
}
