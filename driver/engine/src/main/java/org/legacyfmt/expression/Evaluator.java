package org.legacyfmt.expression;

import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;

/** Computes an expression on one thread. The result is valid until the next call, and no longer than the batch. */
public interface Evaluator {
    Vector evaluate(Batch batch);
}
