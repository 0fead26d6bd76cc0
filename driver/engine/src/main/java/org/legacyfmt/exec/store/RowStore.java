package org.legacyfmt.exec.store;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.flow.PickedBatch;

/** Rows in memory, column by column. */
public final class RowStore {
    private static final int BYTES_PER_BATCH = 256 << 10;

    private final ColumnStore[] columns;
    private final Gatherers gatherers;
    private int size;

    public RowStore(List<DataType> types) {
        columns = types.stream().map(ColumnStore::new).toArray(ColumnStore[]::new);
        gatherers = new Gatherers(columns.length);
    }

    public int size() {
        return size;
    }

    /** Makes room for so many rows in all, to save growing step by step. */
    public void expect(int rows) {
        for (ColumnStore column : columns) {
            column.expect(rows);
        }
    }

    public void append(Batch batch) {
        append(gatherers.flatten(batch), 0, batch.size());
    }

    /** Appends the rows from {@code from} up to {@code to}. */
    public void append(FlatVector[] source, int from, int to) {
        for (int column = 0; column < columns.length; column++) {
            ColumnStore store = columns[column];
            FlatVector values = source[column];
            InliningBarrier.run(() -> store.append(values, from, to));
        }
        size = Math.addExact(size, to - from);
    }

    /** Appends the given rows. */
    public void appendPicked(FlatVector[] source, int[] rows, int count) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].append((FlatVector) gatherers.get(column).gather(source[column], rows, count), 0, count);
        }
        size = Math.addExact(size, count);
    }

    /** Appends row {@code rows[i]} of {@code sources[i]} for each {@code i}; NULLs where the row is negative. */
    public void interleave(FlatVector[][] sources, int[] rows, int count) {
        for (int column = 0; column < columns.length; column++) {
            ColumnStore store = columns[column];
            for (int i = 0; i < count; i++) {
                if (rows[i] < 0) {
                    store.appendNull();
                } else {
                    store.append(sources[i][column], rows[i]);
                }
            }
        }
        size += count;
    }

    /** The rows so far, valid until the store is cleared. */
    public FlatVector[] columns() {
        FlatVector[] views = new FlatVector[columns.length];
        Arrays.setAll(views, column -> columns[column].view());
        return views;
    }

    /** All the rows as one batch, for a store that is known to be small. */
    public Batch asBatch() {
        return Batch.of(size, Arrays.asList(columns()));
    }

    public Batches read() {
        return read(size, IntUnaryOperator.identity());
    }

    /** The rows that a function gives for the numbers from 0 up to {@code count}. */
    public Batches read(int count, IntUnaryOperator rowAt) {
        return PickedBatch.read(columns(), count, rowAt, rowsPerBatch());
    }

    /** Fewer than usual where values are long. */
    public int rowsPerBatch() {
        return rowsPerBatch(size, usedBytes());
    }

    public static int rowsPerBatch(int rows, long bytes) {
        return Ints.constrainToRange((int) (BYTES_PER_BATCH / (1 + bytes / Math.max(1, rows))), 1, Batch.MAX_ROWS);
    }

    /** Forgets the rows but keeps the arrays. */
    public void clear() {
        for (ColumnStore column : columns) {
            column.clear();
        }
        size = 0;
    }

    /** What its arrays take. */
    public long bytes() {
        long bytes = 0;
        for (ColumnStore column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /** What its rows take. */
    public long usedBytes() {
        long bytes = 0;
        for (ColumnStore column : columns) {
            bytes += column.usedBytes();
        }
        return bytes;
    }
}
