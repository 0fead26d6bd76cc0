package org.legacyfmt.tde.storage;

import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.ConstantValues;
import org.legacyfmt.core.block.FloatingValues;
import org.legacyfmt.core.block.IntegerValues;
import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Values;

/** Interprets cells as the values of a fixed-width type. NULL is a value of each type: there is no bitmap. */
final class FixedWidthDecoder {
    private FixedWidthDecoder() {}

    static Segment decode(BuiltinType builtin, CellStream cells, DataFile file, long first, int count, Place place) {
        return builtin.isFloating()
                ? floats(builtin, cells.readBytes(file, first, count), count)
                : integers(builtin, cells.read(file, first, count), place);
    }

    /** NULL is one particular NaN, so the bits are compared before a float is widened. */
    private static Segment floats(BuiltinType builtin, byte[] bytes, int count) {
        boolean[] nulls = null;
        int nullCount = 0;
        for (int row = 0; row < count; row++) {
            long bits = builtin == BuiltinType.FLOAT
                    ? LittleEndian.s32(bytes, row * Float.BYTES)
                    : LittleEndian.s64(bytes, row * Double.BYTES);
            if (bits == builtin.nullValue) {
                nulls = nulls == null ? new boolean[count] : nulls;
                nulls[row] = true;
                nullCount++;
            }
        }
        return new Segment(
                new FloatingValues(bytes, 0, builtin.width, nulls),
                new ZoneMap(nullCount > 0, nullCount < count, null, null));
    }

    /** Repacks the values as distances from the least of them, in whole bytes. */
    private static Segment integers(BuiltinType builtin, long[] cells, Place place) {
        int shift = Long.SIZE - builtin.width * Byte.SIZE;
        long nullValue = builtin.nullValue;
        boolean[] nulls = null;
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < cells.length; row++) {
            long value = cells[row] << shift >> shift;
            cells[row] = value;
            if (value == nullValue) {
                nulls = nulls == null ? new boolean[cells.length] : nulls;
                nulls[row] = true;
            } else {
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
            }
        }
        DataType type = builtin.type();
        if (least > greatest) {
            return new Segment(new ConstantValues(Values.single(type, null)), new ZoneMap(true, false, null, null));
        }
        if (!builtin.holds(least, greatest)) {
            throw place.damaged("it holds a value outside the range of its type");
        }
        long lowest = least - builtin.epoch();
        long highest = greatest - builtin.epoch();
        ZoneMap zoneMap = new ZoneMap(nulls != null, true, Values.box(type, lowest), Values.box(type, highest));
        if (least == greatest && nulls == null) {
            return new Segment(new ConstantValues(Values.single(type, zoneMap.min())), zoneMap);
        }
        IntegerValues.FrameOfReference frame = new IntegerValues.FrameOfReference(type, lowest, false, lowest, highest);
        return new Segment(new IntegerValues(PackedCodes.pack(cells, least, greatest), frame, nulls), zoneMap);
    }
}
