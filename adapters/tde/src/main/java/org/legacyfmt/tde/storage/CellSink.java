package org.legacyfmt.tde.storage;

import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.io.LittleEndian;

/**
 * Collects decoded cells as numbers of a fixed width. They come in chunks that fit the processor's cache, and a subclass
 * checks and converts each chunk on its way. A run or a dictionary's entry is converted once for all its rows.
 */
class CellSink {
    static final int CHUNK_CELLS = 1024;

    private final byte[] bytes;
    private final int width;
    private final long[] single = new long[1];
    private int filled;

    CellSink(int count, int width) {
        this.bytes = new byte[count * width];
        this.width = width;
    }

    /** Converts cells in place. Only as many low bytes of each count as a cell has: the others are arbitrary. */
    void convert(long[] cells, int count) {}

    final long convert(long cell) {
        single[0] = cell;
        convert(single, 1);
        return single[0];
    }

    /** Overwrites the cells. */
    final void add(long[] cells, int count) {
        convert(cells, count);
        addConverted(cells, count);
    }

    final void addConverted(long[] values, int count) {
        LittleEndian.narrow(values, count, width, bytes, filled);
        filled += count * width;
    }

    final void addRun(long cell, int count) {
        int start = filled;
        int end = start + count * width;
        single[0] = cell;
        add(single, 1);
        while (filled < end) {
            int length = Math.min(filled - start, end - filled);
            System.arraycopy(bytes, start, bytes, filled, length);
            filled += length;
        }
    }

    final byte[] bytes() {
        return bytes;
    }

    final PackedCodes codes() {
        return new PackedCodes(bytes, 0, width * Byte.SIZE);
    }
}
