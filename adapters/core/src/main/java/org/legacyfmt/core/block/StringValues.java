package org.legacyfmt.core.block;

import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;

/** A string for each row. Batches point into the bytes that were read. */
public final class StringValues extends FlatValues {
    private final BytesVector strings;
    private final int longest;

    public StringValues(BytesVector strings) {
        super(strings.nulls());
        this.strings = strings;
        this.longest = longest(strings);
    }

    /** The bytes of the longest string, or 0 for a vector of another type. */
    public static int longest(FlatVector vector) {
        int longest = 0;
        if (vector instanceof BytesVector strings) {
            int[] starts = strings.starts();
            int[] ends = strings.ends();
            for (int row = 0; row < strings.size(); row++) {
                longest = Math.max(longest, ends[row] - starts[row]);
            }
        }
        return longest;
    }

    @Override
    public BytesVector read(RowSelection rows, DecodeBuffers buffers) {

        int[] starts = buffers.ints();
        int[] ends = buffers.ends();
        copy(strings.starts(), rows, starts);
        copy(strings.ends(), rows, ends);
        return new BytesVector(strings.data(), starts, ends, readNulls(rows, buffers), rows.count()).prefetch();
    }

    @Override
    public long longestValue() {
        return longest;
    }

    @Override
    public long retainedBytes() {
        return HeapCost.of(strings) + nullBytes();
    }

    private static void copy(int[] source, RowSelection rows, int[] target) {
        int[] offsets = rows.offsets();
        if (offsets == null) {
            System.arraycopy(source, rows.first(), target, 0, rows.count());
        } else {
            for (int i = 0, first = rows.first(), count = rows.count(); i < count; i++) {
                target[i] = source[first + offsets[i]];
            }
        }
    }
}
