package org.legacyfmt.core.block;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;

/** Frame of reference, for integers, decimals, dates and times of up to 64 bits: a value is a base plus a code. */
public final class IntegerValues extends FlatValues {
    /**
     * How codes stand for values.
     *
     * @param signed whether codes are in two's complement, in which case the base is 0
     * @param lowest with {@code highest}, bounds on the values, within which each value has a code of its own
     */
    public record FrameOfReference(DataType type, long base, boolean signed, long lowest, long highest) {}

    private final PackedCodes codes;
    private final FrameOfReference frame;

    /** The codes have at least 8 bits. */
    public IntegerValues(PackedCodes codes, FrameOfReference frame, boolean @Nullable [] nulls) {
        super(nulls);
        this.codes = codes;
        this.frame = frame;
    }

    @Override
    public LongVector read(RowSelection rows, DecodeBuffers buffers) {
        long[] values = buffers.longs();
        int count = rows.count();
        codes.read(rows, frame.base(), values);
        if (frame.signed()) {
            int shift = Long.SIZE - codes.bits();
            for (int i = 0; i < count; i++) {
                values[i] = values[i] << shift >> shift;
            }
        }
        return new LongVector(values, readNulls(rows, buffers), count);
    }

    @Override
    public CodeFilter translate(ColumnFilter filter) {
        if (hasNulls() && filter.accepts(null)) {
            return CodeFilter.ALL;
        }
        return new AscendingValues(value -> Values.box(frame.type(), value))
                .translate(filter, frame.lowest(), frame.highest(), codes, frame.base());
    }

    @Override
    public long retainedBytes() {
        return codes.retainedBytes() + nullBytes();
    }
}
