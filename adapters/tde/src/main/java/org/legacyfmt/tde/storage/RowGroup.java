package org.legacyfmt.tde.storage;

/** Consecutive rows that are decoded, cached and scanned together. The file knows nothing of these. */
public record RowGroup(int number, int rows) {
    /** A multiple of the encodings' blocks, and few enough that an array of longs is no humongous object for G1. */
    public static final int MAX_ROWS = 60 * 1024;

    long firstRow() {
        return (long) number * MAX_ROWS;
    }
}
