package org.legacyfmt.exec.flow;

import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;

/** A reusable view of any rows, in any order, of columns that are already in memory. */
public final class PickedBatch extends LazyBatch {
    private final FlatVector[] source;
    private int[] rows = {};

    public PickedBatch(FlatVector[] source) {
        super(source.length);
        this.source = source;
    }

    public Batch of(int[] picked, int count) {
        rows = picked;
        return reset(count);
    }

    @Override
    protected Vector load(int index) {
        return gather(index, source[index], rows);
    }
}
