package org.legacyfmt.core.block;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.FlatVector;

/** Values that are stored row by row, without a dictionary. */
public abstract class FlatValues implements ColumnValues {
    private final boolean @Nullable [] nulls;

    protected FlatValues(boolean @Nullable [] nulls) {
        this.nulls = nulls;
    }

    @Override
    public abstract FlatVector read(RowSelection rows, DecodeBuffers buffers);

    @Override
    public final FlatVector readFirst(int count) {
        return read(new RowSelection(0, count, null), new DecodeBuffers(count));
    }

    protected final boolean hasNulls() {
        return nulls != null;
    }

    protected final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    protected final boolean @Nullable [] readNulls(RowSelection rows, DecodeBuffers buffers) {
        if (nulls == null) {
            return null;
        }
        boolean[] target = buffers.nulls();
        int[] offsets = rows.offsets();
        if (offsets == null) {
            System.arraycopy(nulls, rows.first(), target, 0, rows.count());
        } else {
            for (int i = 0, first = rows.first(), count = rows.count(); i < count; i++) {
                target[i] = nulls[first + offsets[i]];
            }
        }
        return target;
    }

    protected final long nullBytes() {
        return nulls == null ? 0 : nulls.length;
    }
}
