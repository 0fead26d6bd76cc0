package org.legacyfmt.expression;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;

/** Arrays that one kernel reuses from batch to batch, so that they stay in the processor's cache. */
public final class Buffers {
    private long[] longs = {};
    private double[] doubles = {};
    private int[] ints = {};
    private boolean[] flags = {};
    private byte[] bytes = {};

    public long[] longs(int size) {
        if (longs.length < size) {
            longs = new long[capacityFor(size)];
        }
        return longs;
    }

    public double[] doubles(int size) {
        if (doubles.length < size) {
            doubles = new double[capacityFor(size)];
        }
        return doubles;
    }

    public int[] ints(int size) {
        if (ints.length < size) {
            ints = new int[capacityFor(size)];
        }
        return ints;
    }

    public boolean[] flags(int size) {
        if (flags.length < size) {
            flags = new boolean[capacityFor(size)];
        }
        return flags;
    }

    public byte[] bytes(int size) {
        if (bytes.length < size) {
            bytes = new byte[capacityFor(size)];
        }
        return bytes;
    }

    /** The numbers from 0, in {@link #ints}. */
    public int[] allRows(int size) {
        int[] rows = ints(size);
        for (int row = 0; row < size; row++) {
            rows[row] = row;
        }
        return rows;
    }

    /** The rows that are NULL in any of the vectors, perhaps in {@link #flags}; null if there can be none. */
    public boolean @Nullable [] anyNull(Vector[] vectors, int size) {
        boolean[] found = null;
        for (Vector vector : vectors) {
            if (!vector.mayHaveNulls()) {
                continue;
            }
            if (found == null && vector instanceof FlatVector flat) {
                found = flat.nulls();
                continue;
            }
            boolean[] merged = flags(size);
            for (int row = 0; row < size; row++) {
                merged[row] = (found != null && found[row]) || vector.isNull(row);
            }
            found = merged;
        }
        return found;
    }

    static int capacityFor(int size) {
        return size <= 1 ? size : Integer.highestOneBit(size - 1) << 1;
    }
}
