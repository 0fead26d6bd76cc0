package org.legacyfmt.expression;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;

/** A reusable view of some rows of a batch, which fetches a column only when it is asked for. */
public final class SelectedBatch implements Batch {
    private final boolean decodesLate;
    private @Nullable Batch source;
    private int[] rows = {};
    private int count;
    private @Nullable Vector[] columns = {};
    private @Nullable Gatherer[] gatherers = {};

    /** A view that lets the source decode only the selected rows. One batch can have one such view in use at a time. */
    public SelectedBatch() {
        this(true);
    }

    SelectedBatch(boolean decodesLate) {
        this.decodesLate = decodesLate;
    }

    /** Returns the given rows of a batch: this view, or the batch itself if that is all of them. */
    public Batch of(Batch batch, int[] selected, int selectedCount) {
        if (selectedCount == batch.size()) {
            return batch;
        }
        source = batch;
        rows = selected;
        count = selectedCount;
        Arrays.fill(columns, null);
        return this;
    }

    @Override
    public int size() {
        return count;
    }

    @Override
    public Vector column(int index) {
        if (index >= columns.length) {
            columns = Arrays.copyOf(columns, index + 1);
            gatherers = Arrays.copyOf(gatherers, index + 1);
        }
        Vector column = columns[index];
        if (column == null) {
            column = InliningBarrier.call(() -> fetch(index));
            columns[index] = column;
        }
        return column;
    }

    @Override
    public Vector column(int index, int[] subset, int subsetCount) {
        Vector column = column(index);
        return decodesLate ? gatherer(index).gather(column, subset, subsetCount) : column.take(subset, subsetCount);
    }

    private Vector fetch(int index) {
        Batch batch = Objects.requireNonNull(source);
        return decodesLate
                ? batch.column(index, rows, count)
                : gatherer(index).gather(batch.column(index), rows, count);
    }

    private Gatherer gatherer(int index) {
        Gatherer gatherer = gatherers[index];
        if (gatherer == null) {
            gatherer = new Gatherer();
            gatherers[index] = gatherer;
        }
        return gatherer;
    }
}
