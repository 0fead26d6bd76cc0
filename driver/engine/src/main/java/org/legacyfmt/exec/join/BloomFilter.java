package org.legacyfmt.exec.join;

import org.legacyfmt.core.vector.Hashes;
import org.legacyfmt.core.vector.LongVector;

/**
 * A Bloom filter of longs with one bit for each. Neighbouring values get neighbouring bits, so keys that come roughly in
 * order, as stored keys do, stay in the processor's cache where a hash table's slots would not. Immutable.
 */
final class BloomFilter {
    private static final int MIN_BITS_PER_KEY = 32;
    private static final int MIN_WIDTH = 16;
    private static final int MAX_WIDTH = 30;

    private final int width;
    private final long[] words;

    BloomFilter(LongVector keys, int distinctCount) {
        int wanted = Long.SIZE - Long.numberOfLeadingZeros((long) distinctCount * MIN_BITS_PER_KEY);
        width = Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, wanted));
        words = new long[(1 << width) / Long.SIZE];
        long[] values = keys.values();
        for (int row = 0; row < keys.size(); row++) {
            int bit = bit(values[row]);
            words[(bit >>> 6) & (words.length - 1)] |= 1L << bit;
        }
    }

    /** Writes the rows whose values may be keys, and returns how many there are. */
    int select(long[] values, int size, int[] rows) {
        long[] bits = words;
        for (int row = 0; row < size; row++) {
            int bit = bit(values[row]);
            rows[row] = (int) (bits[(bit >>> 6) & (bits.length - 1)] >>> bit) & 1;
        }
        int count = 0;
        for (int row = 0; row < size; row++) {
            int passes = rows[row];
            rows[count] = row;
            count += passes;
        }
        return count;
    }

    private int bit(long value) {
        long stretch = (value >> width) * Hashes.SPREAD;
        return (int) (value + (((stretch ^ (stretch >>> Integer.SIZE)) * Hashes.SPREAD) >>> Integer.SIZE));
    }
}
