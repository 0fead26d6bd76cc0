package org.legacyfmt.core.scan;

import org.apache.calcite.linq4j.Enumerator;
import org.legacyfmt.core.vector.Batch;

/**
 * Reads one split on one thread, resolving whatever is particular to the format. It is its own current batch, so it
 * decodes a column only when that is asked for, and may reuse its arrays after {@link #moveNext()}. One step does no
 * more than a few milliseconds' work, and a batch of long values has fewer rows, so that it stays within a few MB.
 */
public abstract class BatchEnumerator implements Enumerator<Batch>, Batch {
    @Override
    public final Batch current() {
        return this;
    }

    @Override
    public final void reset() {
        throw new UnsupportedOperationException("Open the split again instead");
    }
}
