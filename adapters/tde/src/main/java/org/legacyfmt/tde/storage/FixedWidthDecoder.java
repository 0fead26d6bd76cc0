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
        if (builtin.isFloating()) {
            return floats(builtin, cells.readBytes(file, first, count), count);
        }
        IntegerSink sink = new IntegerSink(count, builtin);
        cells.read(file, first, count, sink);
        return integers(builtin, sink, count, place);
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

    private static Segment integers(BuiltinType builtin, IntegerSink sink, int count, Place place) {
        long least = sink.least;
        long greatest = sink.greatest;
        DataType type = builtin.type();
        if (least > greatest) {
            return new Segment(new ConstantValues(Values.single(type, null)), new ZoneMap(true, false, null, null));
        }
        if (!builtin.holds(least, greatest)) {
            throw place.damaged("it holds a value outside the range of its type");
        }
        long lowest = least - builtin.epoch();
        long highest = greatest - builtin.epoch();
        ZoneMap zoneMap = new ZoneMap(sink.hasNulls, true, Values.box(type, lowest), Values.box(type, highest));
        if (least == greatest && !sink.hasNulls) {
            return new Segment(new ConstantValues(Values.single(type, zoneMap.min())), zoneMap);
        }
        PackedCodes codes = sink.codes();
        boolean[] nulls = sink.hasNulls ? codes.matching(builtin.nullValue & codes.limit(), count) : null;
        IntegerValues.FrameOfReference frame =
                new IntegerValues.FrameOfReference(type, -builtin.epoch(), least < 0, lowest, highest);
        return new Segment(new IntegerValues(codes, frame, nulls), zoneMap);
    }

    /** Keeps cells as they are, and notes their range. */
    private static final class IntegerSink extends CellSink {
        private final BuiltinType builtin;
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        boolean hasNulls;

        IntegerSink(int count, BuiltinType builtin) {
            super(count, builtin.width);
            this.builtin = builtin;
        }

        @Override
        void convert(long[] cells, int count) {
            int shift = Long.SIZE - builtin.width * Byte.SIZE;
            long nullValue = builtin.nullValue;
            long low = least;
            long high = greatest;
            for (int i = 0; i < count; i++) {
                long value = cells[i] << shift >> shift;
                // Most values lie within the range so far, and NULL is below every value.
                if (value < low || value > high) {
                    hasNulls |= value == nullValue;
                    low = value == nullValue ? low : Math.min(low, value);
                    high = value == nullValue ? high : Math.max(high, value);
                }
            }
            least = low;
            greatest = high;
        }
    }
}
