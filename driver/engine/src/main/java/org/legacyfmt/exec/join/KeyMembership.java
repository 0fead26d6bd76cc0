package org.legacyfmt.exec.join;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.key.KeyLookup;
import org.legacyfmt.expression.SelectingKernel;

/**
 * Passes at least the values that one key column of a join's table has. It is adaptive: after a trial in which it has
 * dropped less than half of the rows, it passes a long stretch of them untested.
 */
final class KeyMembership extends SelectingKernel {
    private static final int ROWS_PER_TRIAL = 4 * Batch.MAX_ROWS;
    private static final int ROWS_PER_REST = 32 * ROWS_PER_TRIAL;

    private final @Nullable KeyLookup lookup;
    private final @Nullable BloomFilter bits;

    private int tested;
    private int passed;
    private int rest;

    /** Longs are tested with the Bloom filter, and other values looked up, where those exist. */
    KeyMembership(@Nullable KeyLookup lookup, @Nullable BloomFilter bits) {
        this.lookup = lookup;
        this.bits = bits;
    }

    @Override
    protected int test(Vector[] arguments, int size, int[] rows) {
        if (rest > 0) {
            rest -= size;
            Columns.sequence(rows, 0, size);
            return size;
        }
        int count = bits != null && arguments[0] instanceof LongVector longs
                ? bits.select(longs.values(), size, rows)
                : lookUp(arguments[0], size, rows);
        tested += size;
        passed += count;
        if (tested >= ROWS_PER_TRIAL) {
            rest = passed > tested / 2 ? ROWS_PER_REST : 0;
            tested = 0;
            passed = 0;
        }
        return count;
    }

    private int lookUp(Vector values, int size, int[] rows) {
        if (lookup == null) {
            Columns.sequence(rows, 0, size);
            return size;
        }
        int[] ids = lookup.ids(Batch.of(size, List.of(values)), size);
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += ~ids[row] >>> 31;
        }
        return count;
    }
}
