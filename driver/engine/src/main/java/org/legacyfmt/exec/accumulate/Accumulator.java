package org.legacyfmt.exec.accumulate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;

/**
 * The states of one aggregate, for many groups. Rows that its function leaves out never reach it, and the caller counts
 * each group's rows. States are plain vectors, so they can be spilled, and can be merged in any order, except those of
 * STRING_AGG and ARRAY_AGG.
 */
interface Accumulator {
    /** Makes room for so many groups. */
    void grow(int capacity);

    void add(int[] groups, FlatVector[] arguments, int count);

    /** As {@link #add}, for rows that are all in the same group. */
    default void addToOne(int[] groups, FlatVector[] arguments, int count) {
        add(groups, arguments, count);
    }

    /** Whether adding a value again changes nothing. */
    default boolean ignoresRepeats() {
        return false;
    }

    List<DataType> stateTypes();

    List<FlatVector> states(int[] groups, int count);

    default void merge(int[] groups, FlatVector[] states, int count) {
        add(groups, states, count);
    }

    /** In new arrays. {@code rows} says how many rows each of the given groups has had; none makes the result NULL. */
    FlatVector results(int[] groups, long[] rows);

    long bytes();

    /** The groups that have had no rows, or null if there are none. */
    static boolean @Nullable [] empty(long[] rows) {
        boolean[] empty = null;
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] == 0) {
                empty = empty == null ? new boolean[rows.length] : empty;
                empty[i] = true;
            }
        }
        return empty;
    }
}
