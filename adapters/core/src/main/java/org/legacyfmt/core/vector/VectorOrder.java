package org.legacyfmt.core.vector;

import static java.util.Objects.requireNonNull;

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
        if (isBoxed(left) || isBoxed(right)) {
            return Values.units(left, leftRow).compareTo(Values.units(right, rightRow));
        }
        int order = Long.compare(high(left, leftRow), high(right, rightRow));
        return order != 0 ? order : Long.compareUnsigned(low(left, leftRow), low(right, rightRow));
    }

    /** A long that sorts as the double does: both zeros become 0, and every NaN the same word above infinity's. */
    public static long word(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static boolean isBoxed(FlatVector units) {
        return units instanceof ObjectVector wide && wide.halves() == null;
    }

    private static long high(FlatVector units, int row) {
        return units instanceof ObjectVector wide
                ? requireNonNull(wide.halves()).high()[row]
                : low(units, row) >> 63;
    }

    private static long low(FlatVector units, int row) {
        return units instanceof ObjectVector wide
                ? requireNonNull(wide.halves()).low()[row]
                : ((LongVector) units).values()[row];
    }
}
