package org.legacyfmt.exec.sort;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Gather;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.plan.SortKey;

/** Drops the rows that cannot be among the first few of a sort, looking at their keys alone and the first key first. */
final class TopNFilter {
    private final List<SortKey> keys;
    private final int limit;
    private final RowOrder order;
    private final RowSorter sorter;
    private final Quickselect quickselect = new Quickselect();
    private final Buffers prefixBuffer = new Buffers();
    private final Gatherers gatherers;
    private final FlatVector[] candidates;
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final int[] places = new int[Batch.MAX_ROWS];
    private final SelectedBatch selected = new SelectedBatch();

    /** The keys of the last of the best rows so far, once there are enough of those. */
    private FlatVector @Nullable [] bound;

    TopNFilter(int width, List<SortKey> keys, int limit, Cancellation cancellation) {
        this.keys = keys;
        this.limit = limit;
        this.order = new RowOrder(keys);
        this.sorter = new RowSorter(keys, cancellation);
        this.gatherers = new Gatherers(width);
        this.candidates = new FlatVector[width];
    }

    void lowerTo(FlatVector[] columns, int row) {
        FlatVector[] values = new FlatVector[columns.length];
        for (SortKey key : keys) {
            values[key.column()] = columns[key.column()].take(new int[] {row}, 1);
        }
        bound = values;
    }

    /** The rows that may be wanted, which may be none. */
    Batch filter(Batch batch) {
        int count = passFirstKey(batch);
        if (count == 0) {
            return Columns.NO_ROWS;
        }
        if (count > 2 * limit) {
            Batch all = selected.of(batch, rows, count);
            count = InliningBarrier.call(() -> passBestPrefixes(all));
        }
        Batch passed = selected.of(batch, rows, count);
        for (SortKey key : keys) {
            candidates[key.column()] = gatherers.get(key.column()).flatten(passed.column(key.column()));
        }
        int kept = passAllKeys(count);
        if (kept > 2 * limit) {

            sorter.sort(candidates, places, 0, kept, limit);
            kept = limit;
            Arrays.sort(places, 0, kept);
        }
        return selected.of(batch, Gather.of(rows, places, kept, rows), kept);
    }

    /** Input in the opposite order passes every threshold, but most of each batch loses to the rest of it. */
    private int passBestPrefixes(Batch batch) {
        int size = batch.size();
        SortKey key = keys.get(0);
        long[] prefixes = prefixBuffer.longs(size);
        RowOrder.prefixes(key, gatherers.get(key.column()).flatten(batch.column(key.column())), size, prefixes);
        quickselect.start(Arrays.copyOf(prefixes, size), size);
        long last = quickselect.select(limit - 1);
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = rows[row];
            count += prefixes[row] <= last ? 1 : 0;
        }
        return count;
    }

    private int passAllKeys(int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            places[kept] = i;
            kept += bound == null || order.compare(candidates, i, bound, 0) < 0 ? 1 : 0;
        }
        return kept;
    }

    private int passFirstKey(Batch batch) {
        int size = batch.size();
        if (bound == null) {
            Columns.sequence(rows, 0, size);
            return size;
        }
        SortKey key = keys.get(0);
        FlatVector values = gatherers.get(key.column()).flatten(batch.column(key.column()));
        FlatVector last = bound[key.column()];
        if (!last.isNull(0) && !(values.mayHaveNulls() && key.nullsFirst())) {
            if (values instanceof LongVector longs && last instanceof LongVector edge) {
                return passLongs(longs.values(), size, edge.values()[0], key.descending() ? -1 : 0);
            }
            if (values instanceof DoubleVector doubles && last instanceof DoubleVector edge) {
                return passDoubles(doubles.values(), size, edge.values()[0], key.descending() ? -1 : 1);
            }
        }
        return passValues(key, values, size, last);
    }

    private int passValues(SortKey key, FlatVector values, int size, FlatVector last) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (RowOrder.compare(key, values, row, last, 0) <= 0) {
                rows[count++] = row;
            }
        }
        return count;
    }

    private int passLongs(long[] values, int size, long edge, long flip) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            if ((values[row] ^ flip) <= (edge ^ flip)) {
                rows[count++] = row;
            }
        }
        return count;
    }

    /** A NaN on either side passes, and is left to the exact test. */
    private int passDoubles(double[] values, int size, double edge, double sign) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (!(values[row] * sign > edge * sign)) {
                rows[count++] = row;
            }
        }
        return count;
    }
}
