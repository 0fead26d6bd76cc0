package org.legacyfmt.hyper;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.hyper.storage.Block;
import org.legacyfmt.hyper.storage.BlockReader;
import org.legacyfmt.hyper.storage.Buffers;
import org.legacyfmt.hyper.storage.ColumnValues;
import org.legacyfmt.hyper.storage.Rows;

/** Yields the live rows of one block: those that no tombstone covers and no deletion cut off its end. */
final class HyperEnumerator extends BatchEnumerator {
    private static final long MAX_BATCH_BYTES = 4 << 20;

    private final BlockReader reader;
    private final ScanRequest request;
    private final BitSet deleted;
    private final @Nullable ColumnValues[] columns;
    private final @Nullable Vector[] vectors;
    private final Buffers[] wholeBuffers;
    private final Buffers[] selectedBuffers;
    private final int[] liveOffsets;
    private final int[] selectedOffsets;
    private int end;
    private int next;
    private int batchRows;
    private Rows rows = new Rows(0, 0, null);

    HyperEnumerator(Block block, BlockReader reader, ScanRequest request) {
        int width = request.columns().size();
        int capacity = Math.min(MAX_ROWS, block.liveRows());
        this.reader = reader;
        this.request = request;
        this.deleted = block.deletedRows();
        this.end = block.rows();
        this.columns = new ColumnValues[width];
        this.vectors = new Vector[width];
        this.wholeBuffers = new Buffers[width];
        this.selectedBuffers = new Buffers[width];
        Arrays.setAll(wholeBuffers, column -> new Buffers(capacity));
        Arrays.setAll(selectedBuffers, column -> new Buffers(capacity));
        this.liveOffsets = new int[deleted.isEmpty() ? 0 : capacity];
        this.selectedOffsets = new int[liveOffsets.length];
    }

    @Override
    public boolean moveNext() {
        if (batchRows == 0) {
            start();
        }
        Arrays.fill(vectors, null);
        int first = deleted.nextClearBit(next);
        if (first >= end) {
            return false;
        }
        int limit = Math.min(first + batchRows, end);
        int gap = deleted.nextSetBit(first);
        if (gap < 0 || gap >= limit) {
            rows = new Rows(first, limit - first, null);
            next = limit;
            return true;
        }
        int count = 0;
        for (next = first; next < end && count < batchRows; next = deleted.nextClearBit(next + 1)) {
            liveOffsets[count++] = next - first;
        }
        rows = new Rows(first, count, liveOffsets);
        return true;
    }

    @Override
    public int size() {
        return rows.count();
    }

    @Override
    public Vector column(int index) {
        Vector vector = vectors[index];
        if (vector == null) {
            vector = values(index).read(rows, wholeBuffers[index]);
            vectors[index] = vector;
        }
        return vector;
    }

    @Override
    public Vector column(int index, int[] selected, int count) {
        int[] offsets = selected;
        if (rows.offsets() != null) {
            for (int i = 0; i < count; i++) {
                selectedOffsets[i] = liveOffsets[selected[i]];
            }
            offsets = selectedOffsets;
        }
        return values(index).read(new Rows(rows.first(), count, offsets), selectedBuffers[index]);
    }

    @Override
    public void close() {
        end = 0;
    }

    /** Skips the block if the filters allow, and otherwise sizes the batches by the longest strings. */
    private void start() {
        boolean wanted = request.filters().keySet().stream()
                .sorted()
                .allMatch(column -> reader.mayMatch(column, request.filter(column)));
        long rowBytes = 1;
        for (int index = 0; wanted && index < columns.length; index++) {
            rowBytes += reader.longestValue(request.columns().get(index));
        }
        end = wanted ? end : 0;
        // With a power of two, codes narrower than a byte start each batch on a whole one.
        batchRows = (int) Long.highestOneBit(Math.max(1, Math.min(MAX_ROWS, MAX_BATCH_BYTES / rowBytes)));
    }

    private ColumnValues values(int index) {
        ColumnValues values = columns[index];
        if (values == null) {
            values = reader.column(request.columns().get(index));
            columns[index] = values;
        }
        return values;
    }
}
