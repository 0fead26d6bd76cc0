package org.legacyfmt.core.block;

/**
 * Keeps the rows whose code lies in a range, which may wrap round. It compares all the codes in a 64-bit word at once
 * (SIMD within a register, or SWAR), and gives its answers as a bitmap with one bit for each row.
 */
final class CodeRange implements CodeFilter {
    private static final int SAMPLED_ROWS = 128;

    /** With no more candidates than this among 64 rows, testing each is quicker than testing all. */
    private static final int SPARSE_ROWS = 4;

    private final PackedCodes codes;
    private final long low;
    private final long span;

    /** From {@code low} to {@code high}, both included and both taken modulo the width of a code. */
    CodeRange(PackedCodes codes, long low, long high) {
        this.codes = codes;
        this.low = low & codes.limit();
        this.span = (high - low) & codes.limit();
    }

    /** Estimates the share of the rows that pass, from a sample that is spread over the block. */
    double selectivity(int rows) {
        int samples = Math.min(SAMPLED_ROWS, rows);
        int passed = 0;
        for (int i = 0; i < samples; i++) {
            // Adding i keeps the sample from falling in step with data that repeats.
            passed += accepts((int) (((long) i * rows / samples + i) % rows)) ? 1 : 0;
        }
        return passed / (double) samples;
    }

    /** Clears the bits of the rows that fail. */
    void apply(long[] bitmap, int rows) {
        int wholeWords = Math.min(rows / Long.SIZE, bitmap.length);
        if (codes.bits() < Byte.SIZE) {
            applyByTable(bitmap, wholeWords);
        } else {
            applyInLanes(bitmap, wholeWords);
        }
        if (wholeWords < bitmap.length) {
            bitmap[wholeWords] = testEach(bitmap[wholeWords], wholeWords * Long.SIZE);
        }
    }

    private void applyInLanes(long[] bitmap, int words) {
        int bits = codes.bits();
        int lanes = Long.SIZE / bits;
        long ones = Long.divideUnsigned(-1, codes.limit());
        long signs = ones << (bits - 1);
        long lows = low * ones;
        long spans = span * ones;
        // Multiplying by this moves the top bit of each lane to the top of the word, side by side.
        long gather = 0;
        for (int lane = 0; lane < lanes; lane++) {
            gather |= 1L << (lane * (bits - 1));
        }
        for (int word = 0; word < words; word++) {
            long candidates = bitmap[word];
            if (Long.bitCount(candidates) <= SPARSE_ROWS) {
                bitmap[word] = testEach(candidates, word * Long.SIZE);
                continue;
            }
            if (span == 0 && !anyLaneEquals(word * bits, bits, lows, ones, signs)) {
                bitmap[word] = 0;
                continue;
            }
            long passed = 0;
            for (int i = 0; i < bits; i++) {
                long packed = codes.word(word * bits + i);
                // Each lane computes code - low <= span. Setting its top bit first keeps a borrow from leaving it.
                long distance = ((packed | signs) - (lows & ~signs)) ^ ((packed ^ ~lows) & signs);
                long lowBitsFit = (spans | signs) - (distance & ~signs);
                long fits = ((spans & ~distance) | (~(spans ^ distance) & lowBitsFit)) & signs;
                passed |= ((fits * gather) >>> (Long.SIZE - lanes)) << (i * lanes);
            }
            bitmap[word] = candidates & passed;
        }
    }

    /** A quicker test for a point look-up, which few words pass: subtracting 1 borrows only in a lane that is zero. */
    private boolean anyLaneEquals(int firstWord, int words, long wanted, long ones, long signs) {
        long borrows = 0;
        for (int i = 0; i < words; i += 4) {
            long a = codes.word(firstWord + i) ^ wanted;
            long b = codes.word(firstWord + i + 1) ^ wanted;
            long c = codes.word(firstWord + i + 2) ^ wanted;
            long d = codes.word(firstWord + i + 3) ^ wanted;
            borrows |= ((a - ones) & ~a) | ((b - ones) & ~b) | ((c - ones) & ~c) | ((d - ones) & ~d);
        }
        return (borrows & signs) != 0;
    }

    /** Looks up the answers for all the codes in a byte at once. */
    private void applyByTable(long[] bitmap, int words) {
        int bits = codes.bits();
        int perByte = Byte.SIZE / bits;
        int[] answers = new int[1 << Byte.SIZE];
        for (int packed = 0; packed < answers.length; packed++) {
            for (int i = 0; i < perByte; i++) {
                answers[packed] |= contains(packed >> (Byte.SIZE - bits * (i + 1))) ? 1 << i : 0;
            }
        }
        for (int word = 0; word < words; word++) {
            long passed = 0;
            for (int i = 0; i < bits && bitmap[word] != 0; i++) {
                long packed = codes.word(word * bits + i);
                for (int at = 0; at < Long.BYTES; at++, packed >>>= Byte.SIZE) {
                    passed |= (long) answers[(int) packed & 0xFF] << ((i * Long.BYTES + at) * perByte);
                }
            }
            bitmap[word] &= passed;
        }
    }

    private long testEach(long candidates, int firstRow) {
        long passed = 0;
        for (long rest = candidates; rest != 0; rest &= rest - 1) {
            passed |= accepts(firstRow + Long.numberOfTrailingZeros(rest)) ? Long.lowestOneBit(rest) : 0;
        }
        return passed;
    }

    private boolean accepts(int row) {
        return contains(codes.get(row));
    }

    private boolean contains(long code) {
        return Long.compareUnsigned((code - low) & codes.limit(), span) <= 0;
    }
}
