package org.legacyfmt.core.block;

/** The arrays behind one column's vectors, reused from batch to batch. Each is made when it is first needed. */
public final class DecodeBuffers {
    private final int capacity;
    private long[] longs = {};
    private double[] doubles = {};
    private int[] ints = {};
    private int[] ends = {};
    private boolean[] nulls = {};

    public DecodeBuffers(int capacity) {
        this.capacity = capacity;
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
