package org.legacyfmt.exec.sort;

import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Gatherers;

/** Steps through sorted batches row by row, and tells where the values of some columns change. */
public final class SortedRows {
    private final Batches batches;
    private final Cancellation cancellation;
    private final List<Integer> keys;
    private final RowOrder order;
    private final Gatherers gatherers;
    private final FlatVector[] lastKeys;
    private FlatVector[] columns = {};
    private int size;
    private int row;
    private boolean startsGroup;

    public SortedRows(Batches batches, int width, List<Integer> keys, Cancellation cancellation) {
        this.batches = batches;
        this.cancellation = cancellation;
        this.keys = keys;
        this.order = new RowOrder(RowOrder.ascending(keys));
        this.gatherers = new Gatherers(width);
        this.lastKeys = new FlatVector[width];
    }

    /** Moves to the next row, and says whether there is one. */
    public boolean advance() {
        if (++row < size) {
            startsGroup = order.compare(columns, row - 1, columns, row) != 0;
            return true;
        }
        cancellation.check();
        boolean first = size == 0;
        for (int i = 0; i < keys.size() && !first; i++) {
            lastKeys[keys.get(i)] = columns[keys.get(i)].take(new int[] {size - 1}, 1);
        }
        Batch batch = batches.next();
        size = batch == null ? 0 : batch.size();
        row = 0;
        if (batch != null) {
            columns = gatherers.flatten(batch);
            startsGroup = first || order.compare(lastKeys, 0, columns, 0) != 0;
        }
        return batch != null;
    }

    /** The current batch, valid until the move from its last row. */
    public FlatVector[] columns() {
        return columns;
    }

    public int row() {
        return row;
    }

    public boolean endsBatch() {
        return row == size - 1;
    }

    /** Whether the current row is the first with its keys. */
    public boolean startsGroup() {
        return startsGroup;
    }
}
