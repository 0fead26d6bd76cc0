package org.legacyfmt.exec.key;

import org.legacyfmt.core.Cancellation;

/** Numbers pairs of ids, packed into a long as tightly as the second allows, so that few pairs stay dense. */
final class PairIds {
    /** Past this size, repacking costs too much to do more than once. */
    private static final int LARGE = 1 << 16;

    private final LongIds packed;
    private int secondBits;

    PairIds(Cancellation cancellation) {
        packed = new LongIds(cancellation);
    }

    int size() {
        return packed.size();
    }

    long bytes() {
        return packed.bytes();
    }

    /** Makes room for so many different second ids. */
    void widenFor(int secondIds) {
        int needed = Integer.SIZE - Integer.numberOfLeadingZeros(secondIds - 1);
        if (needed > secondBits) {
            int before = secondBits;
            int after = size() > LARGE ? Integer.SIZE - 1 : needed;
            packed.rekey(pair -> (pair >>> before) << after | (pair & ((1L << before) - 1)));
            secondBits = after;
        }
    }

    /** Replaces each first id by the id of its pair. A -1 in either makes a negative long, which is never present. */
    void combine(int[] firsts, int[] seconds, int count, boolean adds, long[] pairs) {
        int bits = secondBits;
        for (int row = 0; row < count; row++) {
            pairs[row] = (long) firsts[row] << bits | seconds[row];
        }
        if (!packed.find(pairs, count, adds, firsts) && adds) {
            for (int row = 0; row < count; row++) {
                if (firsts[row] < 0) {
                    firsts[row] = packed.add(pairs[row]);
                }
            }
        }
    }

    /** Replaces the id of each pair by that of its second member, or its first. */
    void split(int[] ids, boolean second) {
        for (int i = 0; i < ids.length; i++) {
            long pair = packed.key(ids[i]);
            ids[i] = (int) (second ? pair & ((1L << secondBits) - 1) : pair >>> secondBits);
        }
    }
}
