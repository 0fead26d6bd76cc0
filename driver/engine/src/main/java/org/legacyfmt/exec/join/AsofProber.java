package org.legacyfmt.exec.join;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Selector;

/** Finds each left row's nearest right row in a table, on one thread: by a search, and then back along the list. */
final class AsofProber implements Stage {
    private final JoinTable table;
    private final Scope scope;
    private final ProbeKeys keys;
    private final RangeIndex.Search search;
    private final @Nullable Selector residual;
    private final PairBatch pairs;

    /** For each probe row, the places in the table's lists that are still to be tried, from the end backward. */
    private final int[] starts = new int[Batch.MAX_ROWS];

    private final int[] ends = new int[Batch.MAX_ROWS];
    private final int[] nearest = new int[Batch.MAX_ROWS];
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] buildRows = new int[Batch.MAX_ROWS];
    private final int[] passed = new int[Batch.MAX_ROWS];

    private AsofProber(JoinShape shape, JoinTable table, RangeIndex ranges, Scope scope) {
        this.table = table;
        this.scope = scope;
        this.keys = new ProbeKeys(shape, table);
        this.search = ranges.newSearch();
        this.residual = shape.residual() == null ? null : Evaluators.selector(shape.residual());
        this.pairs = new PairBatch(shape, table.columns(), scope);
    }

    /** Indexes a table that has lists, and makes a prober for each thread. */
    static Supplier<Stage> over(JoinShape shape, JoinTable table, Scope scope) {
        RangeIndex ranges = requireNonNull(RangeIndex.of(shape, shape.indexedBounds(), table, scope));
        return () -> new AsofProber(shape, table, ranges, scope);
    }

    @Override
    public @Nullable Batch first(Batch batch) {
        int[] ids = keys.find(batch);
        search.start(batch);
        for (int row = 0; row < batch.size(); row++) {
            ends[row] = ids[row] < 0 ? 0 : search.end(ids[row], row);
            starts[row] = ids[row] < 0 ? 0 : search.start(ids[row], row, ends[row]);
            nearest[row] = residual == null && starts[row] < ends[row] ? table.rowsByKey()[ends[row] - 1] : -1;
        }
        for (int step = 1; residual != null && tryNext(batch, residual, step); ) {
            step = Math.min(4 * step, Batch.MAX_ROWS);
        }
        return pairs.ofNearest(batch, nearest, probeRows, buildRows);
    }

    /** Tests so many further candidates of each row that has no match yet, and says whether there were any. */
    private boolean tryNext(Batch batch, Selector test, int step) {
        boolean any = false;
        for (int row = 0; row < batch.size(); ) {
            scope.check();
            int count = 0;
            for (; row < batch.size() && count + step <= Batch.MAX_ROWS; row++) {
                for (int i = 0; i < step && nearest[row] < 0 && starts[row] < ends[row]; i++) {
                    probeRows[count] = row;
                    buildRows[count++] = table.rowsByKey()[--ends[row]];
                }
            }
            any |= count > 0;
            // Going backward leaves each row with the first of its candidates that passed.
            for (int i = count == 0 ? 0 : test.select(pairs.of(batch, probeRows, buildRows, count), passed);
                    i > 0;
                    i--) {
                nearest[probeRows[passed[i - 1]]] = buildRows[passed[i - 1]];
            }
        }
        return any;
    }
}
