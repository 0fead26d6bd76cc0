package org.legacyfmt.hyper.storage;

import org.legacyfmt.core.vector.Vector;

/** One column of one block, still in its compact stored form. Immutable. */
public abstract class ColumnValues {
    ColumnValues() {}

    /** Decodes rows. The vector is valid until the buffers are used again. */
    public abstract Vector read(Rows rows, Buffers buffers);

    /** A bound on the bytes of one string, or 0 for other types. */
    long longestValue() {
        return 0;
    }

    abstract long retainedBytes();

    /** Decodes rows into arrays of their own. */
    Vector readFirst(int count) {
        return read(new Rows(0, count, null), new Buffers(count));
    }
}
