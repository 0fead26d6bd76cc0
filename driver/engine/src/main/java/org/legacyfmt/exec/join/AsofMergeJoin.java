package org.legacyfmt.exec.join;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.partition.SampleSort;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.SortedRows;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/**
 * ASOF JOIN beyond memory. Both sides are sorted by their keys and then so that the wanted right row is the last one
 * that precedes the left row. Results have the left row's position as one more column.
 */
final class AsofMergeJoin implements Stage {
    private final Plan.AsofJoin plan;
    private final JoinShape shape;
    private final SortKey timeOrder;
    private final SortKey keyOrder = RowOrder.ascending(0);
    private final SortedRows right;
    private final Gatherers flatteners;
    private final RowStore partners;
    private final FlatVector[][] sources = new FlatVector[Batch.MAX_ROWS][];
    private final int[] partnerRows = new int[Batch.MAX_ROWS];
    private final int[] leftRows = new int[Batch.MAX_ROWS];
    private final SelectedBatch selected = new SelectedBatch();
    private boolean hasRight;

    /** The last right row that has been passed; -1 before the first. */
    private FlatVector[] passed = {};

    private int passedRow = -1;

    private AsofMergeJoin(Plan.AsofJoin plan, JoinShape shape, Batches sortedRight, Scope scope) {
        this.plan = plan;
        this.shape = shape;
        this.timeOrder = new SortKey(0, !plan.looksBack(), false);
        this.right = new SortedRows(sortedRight, shape.build().width(), List.of(), scope);
        this.flatteners = new Gatherers(shape.probe().width());
        this.partners = new RowStore(shape.build().types());
        this.hasRight = right.advance();
    }

    static Source start(
            Plan.AsofJoin plan,
            JoinShape shape,
            Sorter right,
            Function<Scope, Source> leftRows,
            Scope scope,
            boolean ordered) {
        right.makeRoom();
        Sorter left = sorter(shape.probe(), plan.match().left(), plan, scope);
        new Pipeline(scope, shape.probe().width(), leftRows).drain(left::lane);
        left.makeRoom();
        Source merged = Source.of(lane -> new AsofMergeJoin(plan, shape, right.read(), scope).over(left.read(), scope));
        return ordered
                ? SampleSort.reorder(scope, NumberedBatch.types(plan.types()), List.of(shape.width()), unused -> merged)
                : merged;
    }

    static Sorter sorter(JoinSide side, int time, Plan.AsofJoin plan, Scope scope) {
        boolean descending = !plan.looksBack();
        List<SortKey> keys = concat(
                RowOrder.ascending(side.keys()),
                List.of(new SortKey(time, descending, false), new SortKey(side.width(), descending, false)));
        return new Sorter(scope, side.numberedTypes(), keys, Long.MAX_VALUE);
    }

    @Override
    public @Nullable Batch first(Batch batch) {
        FlatVector[] left = flatteners.flatten(batch);
        partners.clear();
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            while (hasRight && rightPrecedes(left, row)) {
                pass(count);
            }
            boolean found = passedRow >= 0 && canMatch(left, row) && compareKeys(passed, passedRow, left, row) == 0;
            sources[count] = passed;
            partnerRows[count] = found ? passedRow : -1;
            leftRows[count] = row;
            count += found || plan.keepsUnmatched() ? 1 : 0;
        }
        if (count == 0) {
            return null;
        }
        copyPartners(count);
        int width = shape.probe().width();
        List<Vector> columns = Columns.all(selected.of(batch, leftRows, count), width + 1);
        columns.addAll(width, Arrays.asList(partners.columns()));
        return Batch.of(count, columns);
    }

    /** Moves on by one right row, first saving what is still needed of a batch that ends. */
    private void pass(int count) {
        passed = right.columns();
        passedRow = right.row();
        if (right.endsBatch()) {
            copyPartners(count);
            int[] last = {passedRow};
            passed = Arrays.stream(passed).map(column -> column.take(last, 1)).toArray(FlatVector[]::new);
            passedRow = 0;
        }
        hasRight = right.advance();
    }

    private void copyPartners(int count) {
        int done = partners.size();
        partners.interleave(
                Arrays.copyOfRange(sources, done, count), Arrays.copyOfRange(partnerRows, done, count), count - done);
    }

    private boolean rightPrecedes(FlatVector[] left, int row) {
        FlatVector[] columns = right.columns();
        int order = compareKeys(columns, right.row(), left, row);
        if (order != 0) {
            return order < 0;
        }
        JoinKey match = plan.match();
        order = RowOrder.compare(timeOrder, columns[match.right()], right.row(), left[match.left()], row);
        return order < 0 || (order == 0 && plan.inclusive());
    }

    private int compareKeys(FlatVector[] rightColumns, int rightRow, FlatVector[] left, int row) {
        for (JoinKey key : plan.keys()) {
            int order = RowOrder.compare(keyOrder, rightColumns[key.right()], rightRow, left[key.left()], row);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private boolean canMatch(FlatVector[] left, int row) {
        for (JoinKey key : plan.keys()) {
            if (!key.nullsMatch() && left[key.left()].isNull(row)) {
                return false;
            }
        }
        return !left[plan.match().left()].isNull(row);
    }
}
