package org.legacyfmt.hyper.storage;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.vector.FlatVector;

/** Values that are stored row by row, without a dictionary. */
abstract class FlatValues extends ColumnValues {
    private final boolean @Nullable [] nulls;

    FlatValues(boolean @Nullable [] nulls) {
        this.nulls = nulls;
    }

    /** Values that lie side by side. {@code width} is the type's own, or 4 for doubles stored as floats. */
    static FlatValues fixedWidth(
            StoredType type, byte[] bytes, int offset, int width, int count, boolean @Nullable [] nulls, Place place) {
        if (type.isFloating()) {
            return new FloatingValues(bytes, offset, width, nulls);
        }
        if (width == StoredType.WIDE) {
            return WideValues.uncompressed(type, bytes, offset, nulls);
        }
        return IntegerValues.uncompressed(type, new Codes(bytes, offset, width * Byte.SIZE), nulls)
                .checked(count, place);
    }

    @Override
    public abstract FlatVector read(Rows rows, Buffers buffers);

    @Override
    final FlatVector readFirst(int count) {
        return read(new Rows(0, count, null), new Buffers(count));
    }

    final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    final boolean @Nullable [] readNulls(Rows rows, Buffers buffers) {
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

    final long nullBytes() {
        return nulls == null ? 0 : nulls.length;
    }
}
