package org.legacyfmt.exec.window;

import java.util.Arrays;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.exec.accumulate.RowFilter;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.PickedBatch;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.plan.AggregateCall;

/** Tells which rows of a chunk count for a call, within one stretch of rows at a time. */
final class DistinctRows {
    private final Chunk chunk;

    /** Each row's key, or -1 if the call leaves it out. Without DISTINCT, all keys are 0. */
    private final int[] keys;

    /** For each key, the last stretch in which it was seen; empty without DISTINCT. */
    private final int[] seenIn;

    private int stretch;

    DistinctRows(AggregateCall call, Chunk chunk) {
        this.chunk = chunk;
        this.keys = new int[chunk.size()];
        Arrays.fill(keys, -1);
        KeyTable table = new KeyTable(Columns.pick(chunk.types(), call.distinctKeys()), chunk.cancellation());
        PickedBatch picked = new PickedBatch(chunk.columns());
        int[] rows = new int[Batch.MAX_ROWS];
        int[] counting = new int[Batch.MAX_ROWS];
        for (int first = 0; first < keys.length; first += rows.length) {
            chunk.cancellation().check();
            int size = Math.min(rows.length, keys.length - first);
            Batch batch = picked.of(Columns.sequence(rows, first, size), size);
            int[] ids = table.add(Columns.view(batch, call.distinctKeys()), size);
            int count = RowFilter.of(call).select(batch, Columns.sequence(counting, 0, size));
            for (int i = 0; i < count; i++) {
                keys[first + counting[i]] = ids[counting[i]];
            }
            chunk.borrow(table.bytes());
        }
        this.seenIn = new int[call.distinctKeys().isEmpty() ? 0 : table.size()];
        chunk.reserve((long) Integer.BYTES * (keys.length + seenIn.length));
    }

    void startStretch() {
        stretch++;
    }

    /** Whether a row counts, given those that were asked about before it in this stretch. */
    boolean counts(int row) {
        int key = keys[row];
        if (key < 0 || seenIn.length == 0) {
            return key >= 0;
        }
        boolean fresh = seenIn[key] != stretch;
        seenIn[key] = stretch;
        return fresh;
    }

    /** A boolean column of the rows that count within their partition. */
    FlatVector firstInPartition() {
        chunk.reserve((long) Long.BYTES * keys.length);
        long[] flags = new long[keys.length];
        for (int row = 0; row < flags.length; row++) {
            if (chunk.partitions().start(row) == row) {
                startStretch();
            }
            flags[row] = counts(row) ? 1 : 0;
        }
        return new LongVector(flags, null, flags.length);
    }
}
