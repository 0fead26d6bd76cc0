package org.legacyfmt.exec.aggregate;

import java.util.Arrays;

/** Finds the value of a given rank among longs, in linear time. */
final class Quickselect {
    private static final int FEW = 24;

    private Quickselect() {}

    /** The value that would stand at {@code index} if the first {@code count} were sorted. It reorders them. */
    static long select(long[] words, int count, int index) {
        int from = 0;
        int to = count;
        // Input that is made to defeat the choice of pivots ends in a sort, and so cannot take quadratic time.
        for (int round = 0; to - from > FEW && round < Long.SIZE; round++) {
            long a = words[from];
            long b = words[(from + to) >>> 1];
            long pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), words[to - 1]));
            int less = moveLessToFront(words, from, to, pivot);
            if (index < less) {
                to = less;
            } else if (less > from) {
                from = less;
            } else {
                from = pivot == Long.MAX_VALUE ? to : moveLessToFront(words, from, to, pivot + 1);
                if (index < from) {
                    return pivot;
                }
            }
        }
        Arrays.sort(words, from, to);
        return words[index];
    }

    /** Lomuto's partition, without a branch. Returns where the words that are not less than the pivot start. */
    private static int moveLessToFront(long[] words, int from, int to, long pivot) {
        int front = from;
        for (int i = from; i < to; i++) {
            long word = words[i];
            words[i] = words[front];
            words[front] = word;
            long difference = word - pivot;
            front += (int) ((difference ^ ((word ^ pivot) & (difference ^ word))) >>> 63);
        }
        return front;
    }
}
