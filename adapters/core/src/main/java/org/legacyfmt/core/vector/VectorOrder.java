package org.legacyfmt.core.vector;

import java.util.Arrays;
import org.legacyfmt.core.type.ValueOrder;

/** The order of {@link ValueOrder}, on rows of vectors that hold numbers, times or bytes. */
public final class VectorOrder {
    private VectorOrder() {}

    /** Neither row may be NULL. */
    public static int compare(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        if (left instanceof LongVector a && right instanceof LongVector b) {
            return Long.compare(a.values()[leftRow], b.values()[rightRow]);
        }
        if (left instanceof DoubleVector a) {
            return ValueOrder.compareDoubles(a.values()[leftRow], ((DoubleVector) right).values()[rightRow]);
        }
        if (left instanceof BytesVector a) {
            BytesVector b = (BytesVector) right;
            return Arrays.compareUnsigned(
                    a.data(),
                    a.starts()[leftRow],
                    a.ends()[leftRow],
                    b.data(),
                    b.starts()[rightRow],
                    b.ends()[rightRow]);
        }
        return Values.units(left, leftRow).compareTo(Values.units(right, rightRow));
    }

    /** A long that sorts as the double does: both zeros become 0, and every NaN the same word above infinity's. */
    public static long word(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }
}
