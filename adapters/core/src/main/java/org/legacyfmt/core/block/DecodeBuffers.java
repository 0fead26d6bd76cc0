package org.legacyfmt.core.block;

/** The arrays behind one column's vectors, reused from batch to batch. Each is made when it is first needed. */
public final class DecodeBuffers {
    private static final int CACHE_LINE_BYTES = 64;
    private static final int MAX_PREFETCH_BYTES = 8 << 20;

    /** Storing the sum keeps the JIT compiler from removing the reads in {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    private final int capacity;
    private long[] longs = {};
    private double[] doubles = {};
    private int[] ints = {};
    private int[] ends = {};
    private boolean[] nulls = {};

    public DecodeBuffers(int capacity) {
        this.capacity = capacity;
    }

    /**
     * Brings bytes into the processor's cache. A block's strings are stored in another order than its rows, and reading
     * through them once costs far less than waiting for memory at each row.
     */
    void prefetch(byte[] bytes) {
        int sum = 0;
        for (int line = 0; line < Math.min(bytes.length, MAX_PREFETCH_BYTES) / CACHE_LINE_BYTES; line++) {
            sum += bytes[line * CACHE_LINE_BYTES];
        }
        prefetched += sum;
    }

    public long[] longs() {
        if (longs.length < capacity) {
            longs = new long[capacity];
        }
        return longs;
    }

    public double[] doubles() {
        if (doubles.length < capacity) {
            doubles = new double[capacity];
        }
        return doubles;
    }

    /** For codes, or the starts of strings. */
    public int[] ints() {
        if (ints.length < capacity) {
            ints = new int[capacity];
        }
        return ints;
    }

    public int[] ends() {
        if (ends.length < capacity) {
            ends = new int[capacity];
        }
        return ends;
    }

    public boolean[] nulls() {
        if (nulls.length < capacity) {
            nulls = new boolean[capacity];
        }
        return nulls;
    }
}
