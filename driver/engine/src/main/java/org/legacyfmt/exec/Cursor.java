package org.legacyfmt.exec;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;

/** The rows of a running plan. No work is done before the first row is asked for. */
public interface Cursor extends AutoCloseable {
    /** The next rows, valid until the next call; null at the end. A failure closes the cursor. */
    @Nullable
    Batch next();

    /** Stops the work, from any thread, and waits until nothing touches the tables. Closing again does nothing. */
    @Override
    void close();
}
