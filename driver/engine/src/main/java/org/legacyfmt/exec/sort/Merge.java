package org.legacyfmt.exec.sort;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.plan.SortKey;

/** Merges sorted runs through a binary heap. */
final class Merge implements Batches {
    private final RowOrder order;
    private final SortKey firstKey;
    private final Cancellation cancellation;
    private final RowStore output;
    private final FlatVector[][] sources = new FlatVector[Batch.MAX_ROWS][];
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final Head[] heap;
    private int size;

    static Batches of(List<Batches> runs, List<DataType> types, List<SortKey> keys, Cancellation cancellation) {
        return runs.size() == 1 ? runs.get(0) : new Merge(runs, types, keys, cancellation);
    }

    private Merge(List<Batches> runs, List<DataType> types, List<SortKey> keys, Cancellation cancellation) {
        this.order = new RowOrder(keys);
        this.firstKey = keys.get(0);
        this.cancellation = cancellation;
        this.output = new RowStore(types);
        this.heap = runs.stream()
                .map(run -> new Head(run, types.size()))
                .filter(Head::load)
                .toArray(Head[]::new);
        this.size = heap.length;
        for (int index = size / 2 - 1; index >= 0; index--) {
            siftDown(index);
        }
    }

    @Override
    public @Nullable Batch next() {
        if (size == 0) {
            return null;
        }
        cancellation.check();
        // A batch ends where any run's does, since moving on in that run may reuse the arrays of rows already picked.
        int count = 0;
        int wanted = output.size() == 0 ? 1 : output.rowsPerBatch();
        Head least = heap[0];
        while (count < wanted) {
            sources[count] = least.columns;
            rows[count++] = least.row++;
            if (least.row == least.length) {
                break;
            }
            siftDown(0);
            least = heap[0];
        }
        output.clear();
        output.interleave(sources, rows, count);
        if (least.row == least.length) {
            heap[0] = least.load() ? least : heap[--size];
            siftDown(0);
        }
        return output.asBatch();
    }

    private void siftDown(int start) {
        Head sinking = heap[start];
        int index = start;
        for (int child = 2 * index + 1; child < size; child = 2 * index + 1) {
            if (child + 1 < size && heap[child + 1].precedes(heap[child])) {
                child++;
            }
            if (!heap[child].precedes(sinking)) {
                break;
            }
            heap[index] = heap[child];
            index = child;
        }
        heap[index] = sinking;
    }

    /** The next row of one run. */
    private final class Head {
        private final Batches run;
        private final Gatherers gatherers;
        private final Buffers buffers = new Buffers();
        private FlatVector[] columns = {};

        /** For each row, a long that settles most comparisons: a lesser one means an earlier row. */
        private long[] prefixes = {};

        private int row;
        private int length;

        Head(Batches run, int width) {
            this.run = run;
            this.gatherers = new Gatherers(width);
        }

        boolean load() {
            Batch batch = run.next();
            if (batch == null) {
                return false;
            }
            columns = gatherers.flatten(batch);
            row = 0;
            length = batch.size();
            prefixes = buffers.longs(length);
            RowOrder.prefixes(firstKey, columns[firstKey.column()], length, prefixes);
            return true;
        }

        boolean precedes(Head other) {
            long mine = prefixes[row];
            long theirs = other.prefixes[other.row];
            return mine != theirs ? mine < theirs : order.compare(columns, row, other.columns, other.row) < 0;
        }
    }
}
