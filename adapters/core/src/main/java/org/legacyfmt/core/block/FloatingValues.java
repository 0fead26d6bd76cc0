package org.legacyfmt.core.block;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.vector.DoubleVector;

/** IEEE numbers of four or eight bytes, side by side. */
public final class FloatingValues extends FlatValues {
    private final byte[] bytes;
    private final int offset;
    private final int width;

    public FloatingValues(byte[] bytes, int offset, int width, boolean @Nullable [] nulls) {
        super(nulls);
        this.bytes = bytes;
        this.offset = offset;
        this.width = width;
    }

    @Override
    public DoubleVector read(RowSelection rows, DecodeBuffers buffers) {
        double[] values = buffers.doubles();
        int start = offset + rows.first() * width;
        int count = rows.count();
        int[] offsets = rows.offsets();
        if (width == Float.BYTES) {
            for (int i = 0; i < count; i++) {
                values[i] = Float.intBitsToFloat(LittleEndian.s32(bytes, offset + rows.get(i) * Float.BYTES));
            }
        } else if (offsets == null) {
            LittleEndian.copyDoubles(bytes, start, values, count);
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = Double.longBitsToDouble(LittleEndian.s64(bytes, start + offsets[i] * Double.BYTES));
            }
        }
        return new DoubleVector(values, readNulls(rows, buffers), count);
    }

    @Override
    public long retainedBytes() {
        return HeapCost.ofArray(bytes.length) + nullBytes();
    }
}
