package org.legacyfmt.exec.join;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** ASOF JOIN: a binary search among the right rows of each key, or a {@link AsofMergeJoin} if they do not fit. */
public final class AsofJoinOperator implements Stage {
    private final Plan.AsofJoin plan;
    private final JoinTable table;
    private final SortKey order;

    /** The right match values, in the order of the table's lists. */
    private final FlatVector times;

    private final ProbeKeys keys;
    private final PairBatch pairs;
    private final Gatherer gatherer = new Gatherer();
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] buildRows = new int[Batch.MAX_ROWS];

    private AsofJoinOperator(Plan.AsofJoin plan, JoinShape shape, JoinTable table, FlatVector times, Scope scope) {
        this.plan = plan;
        this.table = table;
        this.order = RowOrder.ascending(plan.match().right());
        this.times = times;
        this.keys = new ProbeKeys(shape, table);
        this.pairs = new PairBatch(shape, table, scope);
    }

    public static Source start(Plan.AsofJoin plan, Scope scope, boolean ordered) {
        JoinShape shape = JoinShape.of(plan);
        BuildInput build = new BuildInput(shape, scope, true);
        JoinTable table = build.load(RowSorter.BYTES_PER_ROW);
        if (table == null) {
            return AsofMergeJoin.start(plan, shape, build, scope, ordered);
        }
        FlatVector times = sortLists(table, plan.match().right(), scope);
        return scope.start(KeyFilters.narrowProbe(shape, table, scope), ordered)
                .through(scope, () -> new AsofJoinOperator(plan, shape, table, times, scope));
    }

    private static FlatVector sortLists(JoinTable table, int column, Scope scope) {
        FlatVector values = table.columns()[column];
        if (table.isUnique()) {
            return values;
        }
        RowSorter sorter = new RowSorter(RowOrder.ascending(List.of(column)), scope);
        int[] starts = table.starts();
        for (int key = 0; key + 1 < starts.length; key++) {
            sorter.sort(table.columns(), table.rowsByKey(), starts[key], starts[key + 1], table.size());
        }
        return values.take(table.rowsByKey(), table.size());
    }

    @Override
    public @Nullable Batch first(Batch batch) {
        int[] ids = keys.find(batch);
        FlatVector wanted = gatherer.flatten(batch.column(plan.match().left()));
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            int nearest = ids[row] < 0 || wanted.isNull(row) ? -1 : nearest(ids[row], wanted, row);
            probeRows[count] = row;
            buildRows[count] = nearest;
            count += nearest >= 0 || plan.keepsUnmatched() ? 1 : 0;
        }
        return count == 0 ? null : pairs.of(batch, probeRows, buildRows, count);
    }

    private int nearest(int key, FlatVector wanted, int row) {
        int start = table.isUnique() ? key : table.starts()[key];
        int end = table.isUnique() ? key + 1 : table.starts()[key + 1];
        // Find the first that is later than the wanted value; an equal one counts as later unless it may precede.
        int leastLater = plan.looksBack() == plan.inclusive() ? 1 : 0;
        int low = start;
        for (int high = end; low < high; ) {
            int middle = (low + high) >>> 1;
            if (RowOrder.compare(order, times, middle, wanted, row) >= leastLater) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        int found = plan.looksBack() ? low - 1 : low;
        if (found < start || found >= end || times.isNull(found)) {
            return -1;
        }
        return table.isUnique() ? found : table.rowsByKey()[found];
    }
}
