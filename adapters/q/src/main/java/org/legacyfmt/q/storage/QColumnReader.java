package org.legacyfmt.q.storage;

import org.legacyfmt.core.vector.Vector;

/** Reads one stored column on one thread. Each method's result is valid until that method is called again. */
public interface QColumnReader extends AutoCloseable {
    Vector read(long first, int count);

    /** Reads the given rows, which ascend and count from {@code first}. */
    Vector read(long first, int[] rows, int count);

    /** How many rows from {@code first} on make a batch of moderate size: from 1 to {@code limit}. */
    default int batchRows(long first, int limit) {
        return limit;
    }

    @Override
    void close();
}
