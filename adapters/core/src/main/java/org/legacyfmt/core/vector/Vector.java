package org.legacyfmt.core.vector;

import org.legacyfmt.core.Cache;

/**
 * Some rows of one column.
 *
 * <p>A vector is a view of arrays that may be longer than {@link #size()}, and that only its producer writes to. The
 * producer may reuse them for its next batch, so a consumer that keeps rows takes a {@link #copy()}. What a NULL row
 * holds in the value arrays is unspecified.
 */
public abstract sealed class Vector implements Cache.Entry permits FlatVector, DictionaryVector {
    private final int size;

    Vector(int size) {
        this.size = size;
    }

    public final int size() {
        return size;
    }

    public abstract boolean isNull(int row);

    /** False only if no row is NULL. */
    public abstract boolean mayHaveNulls();

    /** Returns the given rows in new arrays. A negative row number gives NULL. */
    public abstract Vector take(int[] rows, int count);

    /** Returns the same rows in arrays that nobody will reuse. */
    public abstract Vector copy();

    /** Returns the same rows without a dictionary. */
    public abstract FlatVector flat();
}
