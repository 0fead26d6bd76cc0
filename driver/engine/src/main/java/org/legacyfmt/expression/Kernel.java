package org.legacyfmt.expression;

import org.legacyfmt.core.vector.Vector;

/** Computes a function for a batch of arguments. It may reuse the arrays of its result at the next call. */
public interface Kernel {
    Vector apply(Vector[] arguments, int size);
}
