package org.legacyfmt.exec.sort;

import com.google.common.primitives.Ints;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.LongRange;

/**
 * Sorts longs and their row numbers together, stably. One or two passes without branches, least significant digit first, sort
 * by the highest bits in which they differ. Those are enough to tell most rows apart, and the few that tie are sorted in turn.
 */
public final class RadixSort {
    static final int FEW = 32;
    private static final int MAX_DIGIT_BITS = 12;
    /** Each bit beyond those that could number the rows halves the ties. */
    private static final int SPARE_BITS = 5;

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

    /** Sorts from {@code from} up to {@code to}, but leaves ties that start at or past {@code limit} unsorted. */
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
        LongRange range = LongRange.of(words, from, to);
        int spanBits = Long.SIZE - Long.numberOfLeadingZeros(range.max() - range.min());
        int rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(size);
        int bits = Ints.min(spanBits, rowBits + SPARE_BITS, 2 * MAX_DIGIT_BITS);
        int shift = spanBits - bits;
        InliningBarrier.run(() -> sortByDigits(
                words, rows, from, to, range.min(), shift, bits, bits > Math.min(rowBits, MAX_DIGIT_BITS)));
        if (shift > 0) {
            InliningBarrier.run(() -> sortTies(words, rows, from, to, limit, range.min(), shift));
        }
    }

    private void sortByDigits(
            long[] words, int[] rows, int from, int to, long min, int shift, int bits, boolean takesTwo) {
        int size = to - from;
        if (spareWords.length < size) {
            spareWords = new long[size];
            spareRows = new int[spareWords.length];
        }
        int lowBits = takesTwo ? bits / 2 : bits;
        Digit low = new Digit(min, shift, (1 << lowBits) - 1);
        distribute(low, words, rows, from, spareWords, spareRows, 0, size);
        if (takesTwo) {
            Digit high = new Digit(min, shift + lowBits, (1 << (bits - lowBits)) - 1);
            distribute(high, spareWords, spareRows, 0, words, rows, from, size);
        } else {
            System.arraycopy(spareWords, 0, words, from, size);
            System.arraycopy(spareRows, 0, rows, from, size);
        }
    }

    private record Digit(long min, int shift, int mask) {
        int of(long word) {
            return (int) ((word - min) >>> shift) & mask;
        }
    }

    /** A counting sort from one pair of arrays into another. */
    private void distribute(
            Digit digit, long[] words, int[] rows, int from, long[] toWords, int[] toRows, int first, int size) {
        cancellation.check();
        int[] places = new int[digit.mask() + 1];
        InliningBarrier.run(() -> findPlaces(digit, words, from, from + size, first, places));
        InliningBarrier.run(() -> scatter(digit, words, rows, from, from + size, places, toWords, toRows));
    }

    private static void findPlaces(Digit digit, long[] words, int from, int to, int first, int[] places) {
        for (int i = from; i < to; i++) {
            places[digit.of(words[i])]++;
        }
        for (int bucket = 0, place = first; bucket < places.length; bucket++) {
            int count = places[bucket];
            places[bucket] = place;
            place += count;
        }
    }

    private static void scatter(
            Digit digit, long[] words, int[] rows, int from, int to, int[] places, long[] toWords, int[] toRows) {
        for (int i = from; i < to; i++) {
            long word = words[i];
            int place = places[digit.of(word)]++;
            toWords[place] = word;
            toRows[place] = rows[i];
        }
    }

    /** Only rows that agree in the sorted bits can still be out of order. */
    private void sortTies(long[] words, int[] rows, int from, int to, int limit, long min, int shift) {
        for (int at = from + 1; at < to; at++) {
            if (words[at - 1] > words[at]) {
                long prefix = (words[at] - min) >>> shift;
                int start = at - 1;
                while (start > from && (words[start - 1] - min) >>> shift == prefix) {
                    start--;
                }
                if (start >= limit) {
                    return;
                }
                while (at < to && (words[at] - min) >>> shift == prefix) {
                    at++;
                }
                sort(words, rows, start, at, limit);
            }
        }
    }

    private static boolean isSorted(long[] words, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (words[i - 1] > words[i]) {
                return false;
            }
        }
        return true;
    }

    static void insertionSort(long[] words, int[] rows, int from, int to) {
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
