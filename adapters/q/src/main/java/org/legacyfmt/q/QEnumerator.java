package org.legacyfmt.q;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.q.storage.QColumnReader;
import org.legacyfmt.q.storage.RowRange;

/**
 * Reads ranges of rows from one piece of a table. Enumerations come as codes into their domain, and the partition column
 * as a constant. A column's files are not opened before it is asked for, unless its items decide the size of a batch.
 */
final class QEnumerator extends BatchEnumerator {
    private final List<Source> sources;
    private final Iterator<RowRange> ranges;
    private final @Nullable QColumnReader[] readers;
    private final @Nullable Vector[] vectors;
    private long first;
    private long rangeEnd;
    private int size;

    /** How to open a column, and whether its rows are lists, which may be long. */
    record Source(Supplier<QColumnReader> opener, boolean holdsLists) {}

    QEnumerator(List<Source> sources, List<RowRange> ranges) {
        this.sources = sources;
        this.ranges = ranges.iterator();
        this.readers = new QColumnReader[sources.size()];
        this.vectors = new Vector[sources.size()];
    }

    @Override
    public boolean moveNext() {
        Arrays.fill(vectors, null);
        first += size;
        size = 0;
        if (first == rangeEnd) {
            if (!ranges.hasNext()) {
                return false;
            }
            RowRange range = ranges.next();
            first = range.start();
            rangeEnd = range.end();
        }
        int rows = (int) (Math.min(RowRange.nextBoundary(first, MAX_ROWS), rangeEnd) - first);
        for (int index = 0; index < readers.length; index++) {
            if (sources.get(index).holdsLists()) {
                rows = reader(index).batchRows(first, rows);
            }
        }
        size = rows;
        return true;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int index) {
        Vector vector = vectors[index];
        if (vector == null) {
            vector = InliningBarrier.call(() -> reader(index).read(first, size));
            vectors[index] = vector;
        }
        return vector;
    }

    @Override
    public Vector column(int index, int[] rows, int count) {
        return InliningBarrier.call(() -> reader(index).read(first, rows, count));
    }

    @Override
    public void close() {
        for (QColumnReader reader : readers) {
            if (reader != null) {
                reader.close();
            }
        }
    }

    private QColumnReader reader(int index) {
        QColumnReader reader = readers[index];
        if (reader == null) {
            reader = sources.get(index).opener().get();
            readers[index] = reader;
        }
        return reader;
    }
}
