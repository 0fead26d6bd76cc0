package org.legacyfmt.exec.key;

import java.util.Arrays;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Hashes;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.VectorOrder;

/** Compares the keys of two rows for a hash table, in which NULL is a value like any other. */
final class KeyEquality {
    static final int WRONG = -2;

    private KeyEquality() {}

    static boolean holds(FlatVector[] left, int leftRow, FlatVector[] right, int rightRow) {
        for (int column = 0; column < left.length; column++) {
            if (!holds(left[column], leftRow, right[column], rightRow)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Checks the stored row that each key is guessed to equal, and makes the guess negative where it is wrong. Going column by
     * column lets the cache misses of many rows overlap.
     */
    static void verify(FlatVector[] stored, FlatVector[] keys, int count, int[] guesses) {
        for (int column = 0; column < keys.length; column++) {
            if (stored[column] instanceof LongVector left && keys[column] instanceof LongVector right) {
                verifyLongs(left, right, count, guesses);
            } else if (stored[column] instanceof BytesVector left && keys[column] instanceof BytesVector right) {
                verifyBytes(left, right, count, guesses);
            } else {
                verifyOthers(stored[column], keys[column], count, guesses);
            }
        }
    }

    private static void verifyLongs(LongVector stored, LongVector keys, int count, int[] guesses) {
        long[] left = stored.values();
        long[] right = keys.values();
        for (int row = 0; row < count; row++) {
            int id = guesses[row];
            if (id >= 0 && (keys.isNull(row) ? !stored.isNull(id) : left[id] != right[row] || stored.isNull(id))) {
                guesses[row] = WRONG;
            }
        }
    }

    private static void verifyBytes(BytesVector stored, BytesVector keys, int count, int[] guesses) {
        for (int row = 0; row < count; row++) {
            int id = guesses[row];
            if (id >= 0
                    && (keys.isNull(row)
                            ? !stored.isNull(id)
                            : stored.isNull(id)
                                    || !bytesAreEqual(
                                            stored.data(),
                                            stored.starts()[id],
                                            stored.ends()[id],
                                            keys.data(),
                                            keys.starts()[row],
                                            keys.ends()[row]))) {
                guesses[row] = WRONG;
            }
        }
    }

    private static void verifyOthers(FlatVector stored, FlatVector keys, int count, int[] guesses) {
        for (int row = 0; row < count; row++) {
            if (guesses[row] >= 0 && !holds(stored, guesses[row], keys, row)) {
                guesses[row] = WRONG;
            }
        }
    }

    private static boolean holds(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        boolean isNull = left.isNull(leftRow);
        return isNull == right.isNull(rightRow) && (isNull || VectorOrder.compare(left, leftRow, right, rightRow) == 0);
    }

    static boolean bytesAreEqual(byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
        int length = leftEnd - leftStart;
        if (length != rightEnd - rightStart) {
            return false;
        }
        return length <= Long.BYTES
                ? Hashes.word(left, leftStart, length) == Hashes.word(right, rightStart, length)
                : Arrays.equals(left, leftStart, leftEnd, right, rightStart, rightEnd);
    }
}
