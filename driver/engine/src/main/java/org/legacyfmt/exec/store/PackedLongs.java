package org.legacyfmt.exec.store;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.Arrays;
import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.vector.LongRange;
import org.legacyfmt.core.vector.LongVector;

/** Frame of reference: the least of some longs, and of each only as many bytes as tell its distance from that. */
record PackedLongs(long least, int width, byte[] bytes, int offset) {
    /** What a NULL row unpacks to is unspecified. */
    static PackedLongs of(LongVector longs) {
        LongRange range = LongRange.of(longs);
        int bits = range.isEmpty() ? 0 : Long.SIZE - Long.numberOfLeadingZeros(range.max() - range.min());
        int width = bits == 0 ? 0 : IntMath.ceilingPowerOfTwo(IntMath.divide(bits, Byte.SIZE, RoundingMode.CEILING));
        byte[] bytes = new byte[longs.size() * width];
        if (width > 0) {
            LittleEndian.narrow(longs.values(), longs.size(), width, bytes, 0);
        }
        return new PackedLongs(range.min(), width, bytes, 0);
    }

    long[] unpack(int from, int count) {
        long[] values = new long[count];
        if (width == 0) {
            Arrays.fill(values, least);
            return values;
        }
        // The bytes are the low ones of the value itself, so its distance is right modulo their range.
        new PackedCodes(bytes, offset, width * Byte.SIZE).read(new RowSelection(from, count, null), -least, values);
        long mask = -1L >>> (Long.SIZE - width * Byte.SIZE);
        for (int row = 0; row < count; row++) {
            values[row] = least + (values[row] & mask);
        }
        return values;
    }
}
