package org.legacyfmt.core.block;

import java.util.BitSet;

/** The rows of a block that a scan has still to yield, one bit for each. */
final class RowBitmap {
    private final long[] words;
    private final int rows;
    private int[] offsets = {};

    /** No row before this word is left. */
    private int position;

    private RowBitmap(long[] words, int rows) {
        this.words = words;
        this.rows = rows;
    }

    static RowBitmap none() {
        return new RowBitmap(new long[0], 0);
    }

    static RowBitmap allBut(BitSet deleted, int rows) {
        BitSet live = new BitSet(rows);
        live.set(0, rows);
        live.andNot(deleted);
        return new RowBitmap(live.toLongArray(), rows);
    }

    void retain(CodeRange range) {
        range.apply(words, rows);
    }

    boolean isEmpty() {
        while (position < words.length && words[position] == 0) {
            position++;
        }
        return position == words.length;
    }

    int count() {
        int count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    /** Removes and returns the next rows, which are fewer than {@code limit} only at the end. */
    RowSelection take(int limit) {
        if (isEmpty()) {
            return new RowSelection(0, 0, null);
        }
        int first = position * Long.SIZE;
        int run = Math.min(limit, rows - first);
        return takeRun(run, first + run == rows) ? new RowSelection(first, run, null) : takeScattered(first, limit);
    }

    /** Removes rows from the start of the current word if none is missing, and they end with a word or the block. */
    private boolean takeRun(int count, boolean endsBlock) {
        int end = position + (count + Long.SIZE - 1) / Long.SIZE;
        if (end > words.length || (count % Long.SIZE != 0 && !endsBlock)) {
            return false;
        }
        int present = 0;
        for (int word = position; word < end; word++) {
            present += Long.bitCount(words[word]);
        }
        position = present == count ? end : position;
        return present == count;
    }

    private RowSelection takeScattered(int first, int limit) {
        if (offsets.length < limit) {
            offsets = new int[limit];
        }
        int[] taken = offsets;
        int count = 0;
        for (int word = position; word < words.length && count < limit; word++) {
            int start = word * Long.SIZE - first;
            long rest = words[word];
            for (int end = Math.min(limit, count + Long.bitCount(rest)); count < end; rest &= rest - 1) {
                taken[count++] = start + Long.numberOfTrailingZeros(rest);
            }
            words[word] = rest;
        }
        return new RowSelection(first, count, taken);
    }
}
