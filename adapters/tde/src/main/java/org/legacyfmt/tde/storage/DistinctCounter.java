package org.legacyfmt.tde.storage;

/**
 * Counts distinct cells in a hash set of bounded size. When more than about a million are expected, it counts only those
 * whose hash falls in one range (distinct sampling), and the result is an estimate.
 */
final class DistinctCounter {
    private static final int MAX_SAMPLE = 1 << 20;

    /** Ten standard deviations of a sample of half a million. */
    private static final double SAMPLING_ERROR = 0.015;

    private final long expected;
    private final long oneIn;
    private final long[] slots;
    private int size;
    private boolean hasZero;

    DistinctCounter(long expected) {
        this.expected = expected;
        this.oneIn = (expected - 1) / MAX_SAMPLE + 1;
        this.slots = new long[(int) (expected / Math.max(1, oneIn) * 3 / 2) + 2];
    }

    void add(long cell) {
        long hash = mix(cell);
        if (hash == 0) {
            hasZero = true;
        } else if ((oneIn <= 1 || (hash >>> Integer.SIZE) % oneIn == 0) && !isOverfull()) {
            int slot = (int) (((hash & 0xFFFF_FFFFL) * slots.length) >>> Integer.SIZE);
            while (slots[slot] != 0 && slots[slot] != hash) {
                slot = slot + 1 == slots.length ? 0 : slot + 1;
            }
            size += slots[slot] == 0 ? 1 : 0;
            slots[slot] = hash;
        }
    }

    boolean foundExpected() {
        return oneIn <= 1
                ? size + (hasZero ? 1L : 0L) == expected
                : Math.abs(size * oneIn - expected) <= expected * SAMPLING_ERROR;
    }

    /** It has then found more than was expected, and need count no further. */
    private boolean isOverfull() {
        return size > slots.length * 0.8;
    }

    /** The finaliser of MurmurHash3. It maps no two cells to one hash. */
    private static long mix(long cell) {
        long hash = (cell ^ (cell >>> 33)) * 0xFF51_AFD7_ED55_8CCDL;
        hash = (hash ^ (hash >>> 33)) * 0xC4CE_B9FE_1A85_EC53L;
        return hash ^ (hash >>> 33);
    }
}
