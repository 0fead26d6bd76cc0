package org.legacyfmt.exec.flow;

import org.legacyfmt.core.vector.Batch;

/** Takes rows on one lane. */
public interface Sink {
    /** Takes what it needs from a batch, which is valid only during the call. */
    void add(Batch batch);

    /** Called once the lane has had all its rows, usually on its own thread. */
    default void finish() {}
}
