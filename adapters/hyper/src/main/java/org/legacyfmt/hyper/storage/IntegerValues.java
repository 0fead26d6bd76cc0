package org.legacyfmt.hyper.storage;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.vector.LongVector;

/** Integers, decimals, dates and times of up to 64 bits: each is a base plus its row's code. */
final class IntegerValues extends FlatValues {
    private final StoredType type;
    private final Codes codes;
    private final long base;
    private final int signShift;

    private IntegerValues(StoredType type, Codes codes, long base, int signShift, boolean @Nullable [] nulls) {
        super(nulls);
        this.type = type;
        this.codes = codes;
        this.base = base;
        this.signShift = signShift;
    }

    static IntegerValues uncompressed(StoredType type, Codes values, boolean @Nullable [] nulls) {
        return new IntegerValues(type, values, -type.epoch, type.signShift(), nulls);
    }

    /** Codes count from the minimum that lies at {@code at}, or from just below it if code 0 is NULL. */
    static IntegerValues truncated(StoredType type, byte[] bytes, int at, Codes codes, boolean @Nullable [] nulls) {
        long minimum = uncompressed(type, new Codes(bytes, at, type.width * Byte.SIZE), null)
                .get(0);
        return new IntegerValues(type, codes, nulls == null ? minimum : minimum - 1, 0, nulls);
    }

    /** Fails if one of the first rows lies outside the type's range. */
    IntegerValues checked(int count, Place place) {
        boolean anyLongFits = type.highest - type.lowest == -1;
        boolean anyCodeFits = holds(base) && Long.compareUnsigned(codes.limit(), type.highest - base) <= 0;
        if (anyLongFits || anyCodeFits || signShift != 0) {
            return this;
        }
        boolean[] inRange = codes.within(type.lowest - base, type.highest - base, count);
        for (int row = 0; row < count; row++) {
            if (!inRange[row] && !isNull(row)) {
                throw place.damaged("it holds a value outside the range of its type");
            }
        }
        return this;
    }

    @Override
    public LongVector read(Rows rows, Buffers buffers) {
        long[] values = buffers.longs();
        int count = rows.count();
        codes.read(rows, base, values);
        if (signShift != 0) {
            for (int i = 0; i < count; i++) {
                values[i] = values[i] << signShift >> signShift;
            }
        }
        return new LongVector(values, readNulls(rows, buffers), count);
    }

    @Override
    long retainedBytes() {
        return codes.retainedBytes() + nullBytes();
    }

    private long get(int row) {
        return (base + codes.get(row)) << signShift >> signShift;
    }

    private boolean holds(long value) {
        return type.lowest <= value && value <= type.highest;
    }
}
