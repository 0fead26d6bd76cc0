package org.legacyfmt.core.block;

import java.util.Arrays;
import java.util.BitSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.vector.Gather;
import org.legacyfmt.core.vector.Vector;

/**
 * Scans one block. It first tests the filters on the stored codes, and then yields the rows that are left in full
 * batches, decoding a column only when that is asked for (late materialisation).
 */
public abstract class BlockEnumerator extends BatchEnumerator {
    private static final long MAX_BATCH_BYTES = 4 << 20;

    /** The caller tests every row again, so a filter that keeps more than this share is not worth testing twice. */
    private static final double MAX_SELECTIVITY = 0.5;

    private final ScanRequest request;
    private final int blockRows;
    private final @Nullable ColumnValues[] columns;
    private final @Nullable Vector[] vectors;
    private final DecodeBuffers[] wholeBuffers;
    private final DecodeBuffers[] selectedBuffers;
    private @Nullable RowBitmap remaining;
    private int batchRows;
    private int[] selectedOffsets = {};
    private RowSelection rows = new RowSelection(0, 0, null);

    protected BlockEnumerator(ScanRequest request, int blockRows) {
        int width = request.columns().size();
        this.request = request;
        this.blockRows = blockRows;
        this.columns = new ColumnValues[width];
        this.vectors = new Vector[width];
        this.wholeBuffers = new DecodeBuffers[width];
        this.selectedBuffers = new DecodeBuffers[width];
    }

    /** Loads a column, by its position in the table. */
    protected abstract ColumnValues load(int column);

    /** Tests a filter against the column's zone map, and translates it for the codes if that does not decide. */
    protected abstract CodeFilter translate(int column, ColumnFilter filter);

    /** An upper bound on the bytes of one string, or 0 for other types, found without loading the column if possible. */
    protected abstract long longestValue(int column);

    /** The rows that are stored but no longer part of the table. */
    protected BitSet deletedRows() {
        return new BitSet(0);
    }

    @Override
    public final boolean moveNext() {
        if (remaining == null) {
            remaining = InliningBarrier.call(this::filter);
            prepareBatches(remaining.count());
        }
        Arrays.fill(vectors, null);
        rows = remaining.take(batchRows);
        return rows.count() > 0;
    }

    @Override
    public final int size() {
        return rows.count();
    }

    @Override
    public final Vector column(int index) {
        Vector vector = vectors[index];
        if (vector == null) {
            vector = read(index, rows, wholeBuffers[index]);
            vectors[index] = vector;
        }
        return vector;
    }

    @Override
    public final Vector column(int index, int[] selected, int count) {
        int[] offsets = selected;
        int[] batchOffsets = rows.offsets();
        if (batchOffsets != null) {
            if (selectedOffsets.length < count) {
                selectedOffsets = new int[batchOffsets.length];
            }
            offsets = Gather.of(batchOffsets, selected, count, selectedOffsets);
        }
        return read(index, new RowSelection(rows.first(), count, offsets), selectedBuffers[index]);
    }

    /** Lets go of the columns, since a pipeline may refer to its last batch while the next block is read. */
    @Override
    public void close() {
        remaining = RowBitmap.none();
        Arrays.fill(columns, null);
        Arrays.fill(vectors, null);
    }

    private RowBitmap filter() {
        RowBitmap live = RowBitmap.allBut(deletedRows(), blockRows);
        for (int column : new TreeSet<>(request.filters().keySet())) {
            CodeFilter test = translate(column, request.filter(column));
            if (test instanceof CodeRange range && range.selectivity(blockRows) <= MAX_SELECTIVITY) {
                live.retain(range);
            }
            if (test == CodeFilter.NONE || live.isEmpty()) {
                return RowBitmap.none();
            }
        }
        return live;
    }

    /** Sizes the batches by the longest strings. */
    private void prepareBatches(int liveRows) {
        long rowBytes = 1;
        for (int index = 0; liveRows > 0 && index < columns.length; index++) {
            rowBytes += longestValue(request.columns().get(index));
        }
        // With a power of two, codes narrower than a byte start each batch on a whole one.
        long fitting = Long.highestOneBit(Math.max(1, Math.min(MAX_ROWS, MAX_BATCH_BYTES / rowBytes)));
        batchRows = (int) Math.min(fitting, liveRows);
        Arrays.setAll(wholeBuffers, column -> new DecodeBuffers(batchRows));
        Arrays.setAll(selectedBuffers, column -> new DecodeBuffers(batchRows));
    }

    private Vector read(int index, RowSelection selection, DecodeBuffers buffers) {
        return InliningBarrier.call(() -> values(index).read(selection, buffers));
    }

    private ColumnValues values(int index) {
        ColumnValues values = columns[index];
        if (values == null) {
            values = InliningBarrier.call(() -> load(request.columns().get(index)));
            columns[index] = values;
        }
        return values;
    }
}
