package org.legacyfmt.expression;

import org.legacyfmt.core.vector.Batch;

/** Evaluates a condition to a selection vector, on one thread. */
public interface Selector {
    /** Writes the rows for which the condition is true to {@code rows}, ascending, and returns how many there are. */
    int select(Batch batch, int[] rows);
}
