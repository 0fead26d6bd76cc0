package org.legacyfmt.hyper.storage;

/** The arrays behind one column's vectors, reused from batch to batch. Each is made when it is first needed. */
public final class Buffers {
    private final int capacity;
    private long[] longs = {};
    private double[] doubles = {};
    private int[] ints = {};
    private int[] ends = {};
    private boolean[] nulls = {};

    public Buffers(int capacity) {
        this.capacity = capacity;
    }

    long[] longs() {
        if (longs.length < capacity) {
            longs = new long[capacity];
        }
        return longs;
    }

    double[] doubles() {
        if (doubles.length < capacity) {
            doubles = new double[capacity];
        }
        return doubles;
    }

    /** For codes, or the starts of strings. */
    int[] ints() {
        if (ints.length < capacity) {
            ints = new int[capacity];
        }
        return ints;
    }

    int[] ends() {
        if (ends.length < capacity) {
            ends = new int[capacity];
        }
        return ends;
    }

    boolean[] nulls() {
        if (nulls.length < capacity) {
            nulls = new boolean[capacity];
        }
        return nulls;
    }
}
