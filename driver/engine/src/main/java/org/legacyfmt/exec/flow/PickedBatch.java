package org.legacyfmt.exec.flow;

import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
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

    /** The rows from {@code from} up to {@code to}, in order. */
    public static Batches read(FlatVector[] source, int from, int to, int rowsPerBatch) {
        return read(source, to - from, index -> from + index, rowsPerBatch);
    }

    /** The rows that a function gives for the numbers from 0 up to {@code count}. */
    public static Batches read(FlatVector[] source, int count, IntUnaryOperator rowAt, int rowsPerBatch) {
        PickedBatch picked = new PickedBatch(source);
        int[] rows = new int[Math.min(count, rowsPerBatch)];
        return new Batches() {
            private int next;

            @Override
            public @Nullable Batch next() {
                int length = Math.min(rows.length, count - next);
                for (int i = 0; i < length; i++) {
                    rows[i] = rowAt.applyAsInt(next++);
                }
                return length == 0 ? null : picked.of(rows, length);
            }
        };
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
