package org.legacyfmt.expression;

import java.util.Arrays;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;

/** A strict predicate that can write a selection vector directly, so that a filter needs no vector of booleans. */
public abstract class SelectingKernel implements Kernel {
    private final Buffers buffers = new Buffers();

    /** Writes the rows that pass to {@code rows} and returns how many there are. NULL rows may pass or not. */
    protected abstract int test(Vector[] arguments, int size, int[] rows);

    final int select(Vector[] arguments, int size, int[] rows) {
        int count = test(arguments, size, rows);
        boolean[] nulls = buffers.anyNull(arguments, size);
        if (nulls == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += nulls[rows[i]] ? 0 : 1;
        }
        return kept;
    }

    @Override
    public final Vector apply(Vector[] arguments, int size) {
        int[] rows = buffers.ints(size);
        int count = test(arguments, size, rows);
        long[] results = buffers.longs(size);
        Arrays.fill(results, 0, size, 0);
        for (int i = 0; i < count; i++) {
            results[rows[i]] = 1;
        }
        return new LongVector(results, buffers.anyNull(arguments, size), size);
    }
}
