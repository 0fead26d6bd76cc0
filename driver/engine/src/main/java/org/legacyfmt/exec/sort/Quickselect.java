package org.legacyfmt.exec.sort;

import java.util.Arrays;

/** Finds the values of given ranks among longs, each in linear time. */
public final class Quickselect {
    private static final int FEW = 24;

    private long[] words = {};
    private int count;
    /** The last rank that was found, or -1. No word before it is greater, and none after it is less. */
    private int found;

    /** Turns to the first words of an array, which it will reorder. */
    public void start(long[] given, int size) {
        words = given;
        count = size;
        found = -1;
    }

    /** The value that would stand at {@code index} if the words were sorted. */
    public long select(int index) {
        if (index != found) {
            place(index, index > found ? found + 1 : 0, index > found ? count : found);
            found = index;
        }
        return words[index];
    }

    private void place(int index, int start, int end) {
        if (index == start) {
            moveLeastToFront(start, end);
            return;
        }
        int from = start;
        int to = end;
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
                    return;
                }
            }
        }
        Arrays.sort(words, from, to);
    }

    private void moveLeastToFront(int from, int to) {
        int least = from;
        for (int i = from + 1; i < to; i++) {
            least = words[i] < words[least] ? i : least;
        }
        long word = words[least];
        words[least] = words[from];
        words[from] = word;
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
