package org.legacyfmt.exec.store;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.legacyfmt.core.vector.LongRange;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;

/** Finds the {@link LongRange} of a whole column on all threads. */
public final class ParallelRange {
    private static final int ROWS_PER_TASK = 1 << 18;

    private ParallelRange() {}

    public static LongRange of(LongVector vector, Scope scope) {
        Queue<LongRange> parts = new ConcurrentLinkedQueue<>();
        Pipeline.forStretches(
                scope, vector.size(), ROWS_PER_TASK, (from, to) -> parts.add(LongRange.of(vector, from, to)));
        return parts.stream().reduce(LongRange::span).orElseThrow();
    }
}
