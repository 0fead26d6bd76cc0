package org.legacyfmt.exec.window;

import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.vector.Batch;

/** Gathers pairs of a group and a source row, and hands them on a batch at a time. */
final class PendingPairs {
    interface Target {
        void accept(int[] groups, int[] rows, int count);
    }

    private final int[] groups = new int[Batch.MAX_ROWS];
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final Cancellation cancellation;
    private final Target target;
    private int count;

    PendingPairs(Cancellation cancellation, Target target) {
        this.cancellation = cancellation;
        this.target = target;
    }

    void add(int group, int row) {
        groups[count] = group;
        rows[count++] = row;
        if (count == rows.length) {
            flush();
        }
    }

    void flush() {
        if (count > 0) {
            cancellation.check();
            target.accept(groups, rows, count);
            count = 0;
        }
    }
}
