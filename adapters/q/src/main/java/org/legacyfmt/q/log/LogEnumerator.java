package org.legacyfmt.q.log;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.q.storage.LogReader;

/** Reads one chunk of a log. Messages hold rows side by side, so all wanted columns are decoded in one pass. */
final class LogEnumerator extends BatchEnumerator {
    private final LogReader reader;
    private final List<Function<LogReader, Vector>> columns;
    private final @Nullable Vector[] vectors;

    LogEnumerator(LogReader reader, List<Function<LogReader, Vector>> columns) {
        this.reader = reader;
        this.columns = columns;
        this.vectors = new Vector[columns.size()];
    }

    @Override
    public boolean moveNext() {
        Arrays.fill(vectors, null);
        return reader.next();
    }

    @Override
    public int size() {
        return reader.size();
    }

    @Override
    public Vector column(int index) {
        Vector vector = vectors[index];
        if (vector == null) {
            vector = columns.get(index).apply(reader);
            vectors[index] = vector;
        }
        return vector;
    }

    @Override
    public void close() {
        reader.close();
    }
}
