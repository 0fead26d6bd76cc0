package org.legacyfmt.expression;

import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Gather;
import org.legacyfmt.core.vector.LongVector;

/** The selectors that work for any condition. */
final class Selectors {
    private Selectors() {}

    static Selector whereTrue(Evaluator condition) {
        Gatherer gatherer = new Gatherer();
        return (batch, rows) -> trueRows((LongVector) gatherer.flatten(condition.evaluate(batch)), batch.size(), rows);
    }

    private static int trueRows(LongVector truths, int size, int[] rows) {
        long[] values = truths.values();
        boolean[] nulls = truths.nulls();
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += nulls != null && nulls[row] ? 0 : (int) values[row];
        }
        return count;
    }

    static void mark(int[] marks, int[] rows, int count, int mark) {
        for (int i = 0; i < count; i++) {
            marks[rows[i]] = mark;
        }
    }

    /** Each selector sees only the rows that no earlier one passed. */
    static Selector any(List<Selector> selectors) {
        SelectedBatch view = new SelectedBatch(false);
        Buffers flags = new Buffers();
        Buffers open = new Buffers();
        return (batch, rows) -> {
            int size = batch.size();
            int[] passes = flags.ints(size);
            int[] undecided = open.allRows(size);
            Arrays.fill(passes, 0, size, 0);
            int count = size;
            for (int next = 0; next < selectors.size() && count > 0; next++) {
                int found = selectors.get(next).select(view.of(batch, undecided, count), rows);
                mark(passes, Gather.of(undecided, rows, found, rows), found, 1);
                if (found > 0 && next + 1 < selectors.size()) {
                    count = flagged(passes, 1, size, undecided);
                }
            }
            return flagged(passes, 0, size, rows);
        };
    }

    /** Writes the rows whose flag is 1 once it is flipped, or not, and returns how many there are. */
    private static int flagged(int[] flags, int flip, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += flags[row] ^ flip;
        }
        return count;
    }

    /** Each selector sees only the rows that the earlier ones passed. */
    static Selector all(List<Selector> selectors, boolean decodesLate) {
        SelectedBatch view = new SelectedBatch(decodesLate);
        Buffers buffers = new Buffers();
        return (batch, rows) -> {
            int count = selectors.get(0).select(batch, rows);
            for (int next = 1; next < selectors.size() && count > 0; next++) {
                Batch remaining = view.of(batch, rows, count);
                int[] passed = buffers.ints(count);
                count = selectors.get(next).select(remaining, passed);
                Gather.of(rows, passed, count, rows);
            }
            return count;
        };
    }
}
