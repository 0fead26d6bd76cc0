package org.legacyfmt.hyper.storage;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.FlatValues;
import org.legacyfmt.core.block.FloatingValues;
import org.legacyfmt.core.block.IntegerValues;
import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.vector.LongVector;

/** Presents the fixed-width values of a column, and checks that they lie within the range of their type. */
record StoredNumbers(HyperAttribute attribute, byte[] bytes, Place place) {
    /** Values that lie side by side. {@code width} is the type's own, or 4 for doubles stored as floats. */
    FlatValues uncompressed(int offset, int width, int count, boolean @Nullable [] nulls) {
        StoredType type = attribute.stored();
        if (type.isFloating()) {
            return new FloatingValues(bytes, offset, width, nulls);
        }
        if (width == StoredType.WIDE) {
            return WideValues.uncompressed(type, bytes, offset, nulls);
        }
        return integers(new PackedCodes(bytes, offset, width * Byte.SIZE), -type.epoch, type.isSigned(), count, nulls);
    }

    /** Codes that count from the minimum that lies at {@code at}, or from just below it if code 0 is NULL. */
    FlatValues truncated(int at, PackedCodes codes, int count, boolean @Nullable [] nulls) {
        StoredType type = attribute.stored();
        if (type.width == StoredType.WIDE) {
            return WideValues.truncated(type, bytes, at, codes, nulls);
        }
        long minimum = ((LongVector) uncompressed(at, type.width, 1, null).readFirst(1)).values()[0];
        long base = nulls == null ? minimum : minimum - 1;
        long widest = nulls == null ? codes.limit() : codes.limit() - 1;
        boolean anyCodeFits = Long.compareUnsigned(widest, type.highest - minimum) <= 0;
        if (!anyCodeFits) {
            checkRange(codes, base, count, nulls);
        }
        long highest = anyCodeFits ? minimum + widest : type.highest;
        return new IntegerValues(
                codes, new IntegerValues.FrameOfReference(attribute.type(), base, false, minimum, highest), nulls);
    }

    private FlatValues integers(PackedCodes codes, long base, boolean signed, int count, boolean @Nullable [] nulls) {
        StoredType type = attribute.stored();
        if (Long.compareUnsigned(codes.limit(), type.highest - type.lowest) > 0) {
            checkRange(codes, base, count, nulls);
        }
        return new IntegerValues(
                codes,
                new IntegerValues.FrameOfReference(attribute.type(), base, signed, type.lowest, type.highest),
                nulls);
    }

    private void checkRange(PackedCodes codes, long base, int count, boolean @Nullable [] nulls) {
        StoredType type = attribute.stored();
        boolean[] inRange = codes.within(type.lowest - base, type.highest - base, count);
        for (int row = 0; row < count; row++) {
            if (!inRange[row] && (nulls == null || !nulls[row])) {
                throw place.damaged("it holds a value outside the range of its type");
            }
        }
    }
}
