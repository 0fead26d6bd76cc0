package org.legacyfmt.exec.window;

import org.legacyfmt.core.vector.Vector;

/** One call over one chunk. */
interface WindowFunction {
    /** The results for so many rows from {@code first}, valid until the next call. */
    Vector evaluate(int first, int count);
}
