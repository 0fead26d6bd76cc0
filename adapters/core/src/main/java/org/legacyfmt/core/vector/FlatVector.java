package org.legacyfmt.core.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A vector with one value for each row. */
public abstract sealed class FlatVector extends Vector permits LongVector, DoubleVector, BytesVector, ObjectVector {
    private final boolean @Nullable [] nulls;

    FlatVector(boolean @Nullable [] nulls, int size) {
        super(size);
        this.nulls = nulls;
    }

    /** Which rows are NULL, or null if none is. */
    public final boolean @Nullable [] nulls() {
        return nulls;
    }

    @Override
    public final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public final boolean mayHaveNulls() {
        return nulls != null;
    }

    @Override
    public final FlatVector flat() {
        return this;
    }

    @Override
    public abstract FlatVector take(int[] rows, int count);

    @Override
    public abstract FlatVector copy();

    final boolean @Nullable [] takeNulls(int[] rows, int count) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= rows[i];
        }
        boolean[] source = nulls;
        if (signs >= 0 && source == null) {
            return null;
        }
        boolean[] taken = new boolean[count];
        boolean any = false;
        for (int i = 0; i < count; i++) {
            taken[i] = rows[i] < 0 || (source != null && source[rows[i]]);
            any |= taken[i];
        }
        return any ? taken : null;
    }

    final boolean @Nullable [] copyNulls() {
        return nulls == null ? null : Arrays.copyOf(nulls, size());
    }

    final long nullBytes() {
        return nulls == null ? 0 : nulls.length;
    }
}
