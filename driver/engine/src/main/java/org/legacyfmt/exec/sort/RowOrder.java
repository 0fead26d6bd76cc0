package org.legacyfmt.exec.sort;

import java.util.List;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorOrder;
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
        int order = VectorOrder.compare(left, leftRow, right, rightRow);
        return key.descending() ? -order : order;
    }
}
