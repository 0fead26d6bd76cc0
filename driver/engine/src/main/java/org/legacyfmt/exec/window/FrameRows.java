package org.legacyfmt.exec.window;

import java.util.Arrays;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.LazyBatch;
import org.legacyfmt.exec.partition.PartitionedRows;

/** A reusable view of any rows, in any order, with their numbers as a last column, which stands for their positions. */
final class FrameRows extends LazyBatch {
    private final PartitionedRows source;
    private int[] rows = {};

    FrameRows(PartitionedRows source) {
        super(source.types().size() + 1);
        this.source = source;
    }

    Batch of(int[] picked, int count) {
        rows = picked;
        return reset(count);
    }

    @Override
    protected Vector load(int index) {
        return index < source.types().size()
                ? source.take(index, rows, size())
                : new LongVector(Arrays.stream(rows, 0, size()).asLongStream().toArray(), null, size());
    }
}
