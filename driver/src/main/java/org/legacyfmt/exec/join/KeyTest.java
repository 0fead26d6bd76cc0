package org.legacyfmt.exec.join;

import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.key.ColumnLookup;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.SelectingKernel;

/** Passes at least the values that one key column of a join's table has. While it drops few, it mostly rests. */
final class KeyTest extends SelectingKernel {
    private static final int ROWS_PER_TRIAL = 4 * Batch.MAX_ROWS;
    private static final int ROWS_PER_REST = 32 * ROWS_PER_TRIAL;

    private final ColumnLookup lookup;
    private final Buffers buffers = new Buffers();
    private int tested;
    private int passed;
    private int rest;

    KeyTest(ColumnLookup lookup) {
        this.lookup = lookup;
    }

    @Override
    protected int test(Vector[] arguments, int size, int[] rows) {
        if (rest > 0) {
            rest -= size;
            Columns.sequence(rows, 0, size);
            return size;
        }
        int[] ids = buffers.ints(size);
        lookup.ids(arguments[0], size, ids);
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += ~ids[row] >>> 31;
        }
        tested += size;
        passed += count;
        if (tested >= ROWS_PER_TRIAL) {
            rest = passed > tested / 2 ? ROWS_PER_REST : 0;
            tested = 0;
            passed = 0;
        }
        return count;
    }
}
