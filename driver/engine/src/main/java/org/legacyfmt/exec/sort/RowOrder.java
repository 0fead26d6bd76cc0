package org.legacyfmt.exec.sort;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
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

    /** The same directions, for rows that consist of the keys alone. */
    public static List<SortKey> renumber(List<SortKey> keys) {
        return IntStream.range(0, keys.size())
                .mapToObj(key -> new SortKey(
                        key, keys.get(key).descending(), keys.get(key).nullsFirst()))
                .toList();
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

    /** Writes for each row a long that settles most comparisons by a key: a lesser one means an earlier row. */
    public static void prefixes(SortKey key, FlatVector column, int count, long[] prefixes) {
        long ofNull = key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        long flip = key.descending() ? -1 : 0;
        for (int row = 0; row < count; row++) {
            prefixes[row] = column.isNull(row) ? ofNull : prefix(column, row) ^ flip;
        }
    }

    private static long prefix(FlatVector column, int row) {
        if (column instanceof LongVector longs) {
            return longs.values()[row];
        }
        if (column instanceof DoubleVector doubles) {
            return VectorOrder.word(doubles.values()[row]);
        }
        if (column instanceof BytesVector text) {
            return RowSorter.textWord(text, row, 0);
        }
        BigInteger units = Values.units(column, row);
        if (units.bitLength() < Long.SIZE) {
            return units.longValue();
        }
        return units.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
}
