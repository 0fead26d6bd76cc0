package org.legacyfmt.exec.sort;

import org.legacyfmt.core.Cancellation;

/** Sorts longs and their row numbers together, stably, by the highest bits in which they differ. */
public final class RadixSort {
    private static final int FEW = 32;
    private static final int MAX_BITS = 11;
    private static final int ROWS_PER_CHECK = 1 << 16;

    private final Cancellation cancellation;
    private long[] spareWords = {};
    private int[] spareRows = {};
    private long work;

    public RadixSort(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** Notes some work, and checks for cancellation when enough has gathered. */
    void count(int rows) {
        work += rows;
        if (work > ROWS_PER_CHECK) {
            work = 0;
            cancellation.check();
        }
    }

    /** Sorts from {@code from} up to {@code to}, but leaves buckets that start at or past {@code limit} unsorted. */
    public void sort(long[] words, int[] rows, int from, int to, int limit) {
        int size = to - from;
        if (size <= FEW) {
            insertionSort(words, rows, from, to);
            return;
        }
        count(size);
        if (isSorted(words, from, to)) {
            return;
        }
        long min = words[from];
        long max = min;
        for (int i = from; i < to; i++) {
            min = Math.min(min, words[i]);
            max = Math.max(max, words[i]);
        }
        int bits = Math.min(MAX_BITS, Integer.SIZE - 2 - Integer.numberOfLeadingZeros(size));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - bits);
        int[] ends = new int[(int) ((max - min) >>> shift) + 2];
        distribute(words, rows, from, to, min, shift, ends);
        for (int bucket = 0, start = from; shift > 0 && start < Math.min(to, limit); start = from + ends[bucket++]) {
            sort(words, rows, start, from + ends[bucket], limit);
        }
    }

    private void distribute(long[] words, int[] rows, int from, int to, long min, int shift, int[] ends) {
        if (spareWords.length < to - from) {
            spareWords = new long[to - from];
            spareRows = new int[to - from];
        }
        for (int i = from; i < to; i++) {
            ends[(int) ((words[i] - min) >>> shift) + 1]++;
        }
        for (int bucket = 1; bucket < ends.length; bucket++) {
            ends[bucket] += ends[bucket - 1];
        }
        cancellation.check();
        for (int i = from; i < to; i++) {
            int place = ends[(int) ((words[i] - min) >>> shift)]++;
            spareWords[place] = words[i];
            spareRows[place] = rows[i];
        }
        System.arraycopy(spareWords, 0, words, from, to - from);
        System.arraycopy(spareRows, 0, rows, from, to - from);
    }

    private static boolean isSorted(long[] words, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (words[i - 1] > words[i]) {
                return false;
            }
        }
        return true;
    }

    private static void insertionSort(long[] words, int[] rows, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = rows[i];
            int at = i;
            for (; at > from && words[at - 1] > word; at--) {
                words[at] = words[at - 1];
                rows[at] = rows[at - 1];
            }
            words[at] = word;
            rows[at] = row;
        }
    }
}
