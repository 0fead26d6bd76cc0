package org.legacyfmt.exec.window;

import org.legacyfmt.core.vector.Vector;

/** One call over some whole partitions. */
interface WindowFunction {
    /**
     * The results for so many rows of one page, from {@code first}, valid until the next call. Calls only move forward,
     * but may skip rows.
     */
    Vector evaluate(int first, int count);
}
