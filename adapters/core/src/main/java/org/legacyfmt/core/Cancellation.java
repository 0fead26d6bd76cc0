package org.legacyfmt.core;

/** Lets a statement stop long work in an adapter. The driver checks between batches; adapters check in other loops. */
public interface Cancellation {
    Cancellation NEVER = () -> {};

    /** Throws if the statement was cancelled or has timed out. Adapters let the exception pass. */
    void check();
}
