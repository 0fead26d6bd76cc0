package org.legacyfmt.exec.flow;

import org.legacyfmt.core.vector.Batch;

/** Takes rows on one lane. */
public interface Sink {
    /** Takes what it needs from a batch, which is valid only during the call. */
    void add(Batch batch);

    /** Called on the lane's own thread once it has had all its rows. */
    default void finish() {}
}
