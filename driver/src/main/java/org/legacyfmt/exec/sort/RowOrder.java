package org.legacyfmt.exec.sort;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.exec.store.Hashes;
import org.legacyfmt.plan.SortKey;

/** Compares rows of flat vectors by some keys, as {@link ValueOrder} compares their values. */
public final class RowOrder {
    private final SortKey[] keys;

    public RowOrder(List<SortKey> keys) {
        this.keys = keys.toArray(SortKey[]::new);
    }

    /** Keys that bring equal values together, NULLs last. */
    public static List<SortKey> ascending(List<Integer> columns) {
        return columns.stream().map(RowOrder::ascending).toList();
    }

    public static SortKey ascending(int column) {
        return new SortKey(column, false, false);
    }

    public int compare(FlatVector[] left, int leftRow, FlatVector[] right, int rightRow) {
        return compareFrom(0, left, leftRow, right, rightRow);
    }

    int compareFrom(int firstKey, FlatVector[] left, int leftRow, FlatVector[] right, int rightRow) {
        for (int i = firstKey; i < keys.length; i++) {
            SortKey key = keys[i];
            int order = compare(key, left[key.column()], leftRow, right[key.column()], rightRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** Compares two values in a key's direction, whatever its column. */
    public static int compare(SortKey key, FlatVector left, int leftRow, FlatVector right, int rightRow) {
        boolean leftIsNull = left.isNull(leftRow);
        boolean rightIsNull = right.isNull(rightRow);
        if (leftIsNull || rightIsNull) {
            int order = Boolean.compare(leftIsNull, rightIsNull);
            return key.nullsFirst() ? -order : order;
        }
        int order = compareValues(left, leftRow, right, rightRow);
        return key.descending() ? -order : order;
    }

    /** A long that sorts as the double does. */
    static long word(double value) {
        long bits = Hashes.keyBits(value);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    /** The units of a row of a long or a wide vector. */
    public static BigInteger units(FlatVector vector, int row) {
        return vector instanceof LongVector longs
                ? BigInteger.valueOf(longs.values()[row])
                : (BigInteger) ((ObjectVector) vector).get(row);
    }

    private static int compareValues(FlatVector left, int leftRow, FlatVector right, int rightRow) {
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
        return units(left, leftRow).compareTo(units(right, rightRow));
    }
}
