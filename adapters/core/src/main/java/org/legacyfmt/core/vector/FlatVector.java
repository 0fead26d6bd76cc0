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
        boolean[] taken = null;
        for (int i = 0; i < count; i++) {
            if (rows[i] < 0 || isNull(rows[i])) {
                if (taken == null) {
                    taken = new boolean[count];
                }
                taken[i] = true;
            }
        }
        return taken;
    }

    final boolean @Nullable [] copyNulls() {
        return nulls == null ? null : Arrays.copyOf(nulls, size());
    }

    final long nullBytes() {
        return nulls == null ? 0 : nulls.length;
    }
}
