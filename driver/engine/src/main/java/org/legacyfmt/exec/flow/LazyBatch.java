package org.legacyfmt.exec.flow;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;

/** A reusable batch that computes each column when it is first asked for. */
public abstract class LazyBatch implements Batch {
    private final @Nullable Vector[] columns;
    private final Gatherers wholes;
    private final Gatherers subsets;
    private int size;

    protected LazyBatch(int width) {
        columns = new Vector[width];
        wholes = new Gatherers(width);
        subsets = new Gatherers(width);
    }

    protected abstract Vector load(int index);

    /** Forgets the columns, to stand for other rows. */
    protected final Batch reset(int rows) {
        size = rows;
        Arrays.fill(columns, null);
        return this;
    }

    /** Picks rows into arrays that belong to the given column. */
    protected final Vector gather(int index, Vector source, int[] rows) {
        return wholes.get(index).gather(source, rows, size);
    }

    @Override
    public final int size() {
        return size;
    }

    @Override
    public final Vector column(int index) {
        Vector column = columns[index];
        if (column == null) {
            column = InliningBarrier.call(() -> load(index));
            columns[index] = column;
        }
        return column;
    }

    @Override
    public Vector column(int index, int[] rows, int count) {
        return subsets.get(index).gather(column(index), rows, count);
    }
}
