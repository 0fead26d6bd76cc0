package org.legacyfmt.exec.partition;

import java.util.BitSet;

/** Steps forward through spans of rows, such as partitions or groups of peers. */
public final class RowSpans {
    private static final int FAR = 1 << 12;

    private final BitSet starts;
    private final int size;
    private int start;
    private int end;
    private int number = -1;

    RowSpans(BitSet starts, int size) {
        this.starts = starts;
        this.size = size;
    }

    /** Moves on to the span of a row, and says whether that is another than before. */
    public boolean moveTo(int row) {
        if (row < end) {
            return false;
        }
        if (row - end > FAR) {
            // The starts in between are counted a word at a time.
            int last = Math.max(end, starts.previousSetBit(row));
            number += last == end ? 0 : 1 + starts.get(end + 1, last).cardinality();
            end = last;
        }
        do {
            start = end;
            int next = starts.nextSetBit(start + 1);
            end = next < 0 ? size : next;
            number++;
        } while (row >= end);
        return true;
    }

    public int start() {
        return start;
    }

    /** One past the span's last row. */
    public int end() {
        return end;
    }

    /** How many spans come before this one. */
    public int number() {
        return number;
    }
}
