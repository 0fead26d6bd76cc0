package org.legacyfmt.exec.key;

import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorOrder;

/** Compares the keys of two rows for a hash table, in which NULL is a value like any other. */
final class KeyEquality {
    private KeyEquality() {}

    static boolean holds(FlatVector[] left, int leftRow, FlatVector[] right, int rightRow) {
        for (int column = 0; column < left.length; column++) {
            boolean isNull = left[column].isNull(leftRow);
            if (isNull != right[column].isNull(rightRow)
                    || (!isNull && VectorOrder.compare(left[column], leftRow, right[column], rightRow) != 0)) {
                return false;
            }
        }
        return true;
    }
}
