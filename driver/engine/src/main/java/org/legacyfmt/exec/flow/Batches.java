package org.legacyfmt.exec.flow;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;

/** Rows that one thread at a time reads in order. */
public interface Batches extends AutoCloseable {
    /** The next rows, valid until the next call; null at the end, and from then on. */
    @Nullable
    Batch next();

    @Override
    default void close() {}
}
