package org.legacyfmt.exec.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Buffers;

/** A reusable view that adds a last column to each batch: the positions of its rows, counting on from the one before. */
public final class NumberedBatch implements Batch {
    private final int width;
    private final Buffers all = new Buffers();
    private final Buffers some = new Buffers();
    private Batch source = Columns.NO_ROWS;
    private @Nullable Vector positions;
    private long first;
    private long next;

    public NumberedBatch(int width) {
        this.width = width;
    }

    /** The types of such batches. */
    public static List<DataType> types(List<DataType> types) {
        return Columns.append(types, DataType.BIGINT);
    }

    public void continueAt(long position) {
        next = position;
    }

    public Batch of(Batch batch) {
        source = batch;
        positions = null;
        first = next;
        next += batch.size();
        return this;
    }

    @Override
    public int size() {
        return source.size();
    }

    @Override
    public Vector column(int index) {
        if (index != width) {
            return source.column(index);
        }
        if (positions == null) {
            int size = size();
            long[] values = all.longs(size);
            for (int row = 0; row < size; row++) {
                values[row] = first + row;
            }
            positions = new LongVector(values, null, size);
        }
        return positions;
    }

    @Override
    public Vector column(int index, int[] rows, int count) {
        if (index != width) {
            return source.column(index, rows, count);
        }
        long[] values = some.longs(count);
        for (int i = 0; i < count; i++) {
            values[i] = first + rows[i];
        }
        return new LongVector(values, null, count);
    }
}
