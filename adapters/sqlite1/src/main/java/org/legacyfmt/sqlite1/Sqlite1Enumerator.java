package org.legacyfmt.sqlite1;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.vector.Vector;

/** Goes through chunks of a table's rows, none of them empty, batch by batch. */
final class Sqlite1Enumerator extends BatchEnumerator {
    private final Iterator<? extends RowChunk> chunks;
    private final @Nullable Vector[] columns;
    private @Nullable RowChunk chunk;
    private int first;
    private int size;

    Sqlite1Enumerator(Stream<? extends RowChunk> chunks, int columnCount) {
        this.chunks = chunks.iterator();
        this.columns = new Vector[columnCount];
    }

    @Override
    public boolean moveNext() {
        Arrays.fill(columns, null);
        first += size;
        if (chunk == null || first == chunk.count()) {
            chunk = chunks.hasNext() ? chunks.next() : null;
            first = 0;
        }
        size = chunk == null ? 0 : Math.min(MAX_ROWS, chunk.count() - first);
        return size > 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int index) {
        Vector column = columns[index];
        if (column == null) {
            column = requireNonNull(chunk).column(index, first, size);
            columns[index] = column;
        }
        return column;
    }

    @Override
    public Vector column(int index, int[] rows, int count) {
        return requireNonNull(chunk).column(index, first, rows, count);
    }

    @Override
    public void close() {
        chunk = null;
    }
}
