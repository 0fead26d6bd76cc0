package org.legacyfmt.exec.window;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/**
 * Drops rows that cannot be among the first of their partition, before anything is stored or sorted. For each partition,
 * a heap holds the best values of the first order key that this lane has seen; a row that is worse than all is dropped.
 */
final class PartitionTopN implements Stage {
    private static final int MAX_LIMIT = 1000;

    private final Plan.Window plan;
    private final Scope scope;
    private final int limit;
    private final Reservation memory;
    private final Gatherer gatherer = new Gatherer();
    private final SelectedBatch selected = new SelectedBatch();
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final long[] words = new long[Batch.MAX_ROWS];
    private KeyTable partitions;
    /** A heap of {@code limit} words for each partition, with the worst on top. */
    private long[] heaps = {};

    PartitionTopN(Plan.Window plan, Scope scope) {
        this.plan = plan;
        this.scope = scope;
        this.limit = (int) plan.limit();
        this.memory = scope.newAccount().newReservation();
        this.partitions = newTable();
    }

    static boolean serves(Plan.Window plan) {
        return plan.limit() <= MAX_LIMIT && !plan.orderKeys().isEmpty();
    }

    @Override
    public @Nullable Batch first(Batch batch) {
        int size = batch.size();
        int[] ids = partitions.add(Columns.view(batch, plan.partitionKeys()), size);
        long needed = (long) partitions.size() * limit;
        if (!memory.tryHold(partitions.bytes() + 2 * needed * Long.BYTES)) {
            partitions = newTable();
            heaps = new long[0];
            return batch;
        }
        if (heaps.length < needed) {
            int before = heaps.length;
            heaps = Arrays.copyOf(heaps, ColumnStore.grown(before, needed));
            Arrays.fill(heaps, before, heaps.length, Long.MAX_VALUE);
        }
        SortKey key = plan.orderKeys().get(0);
        RowOrder.prefixes(key, gatherer.flatten(batch.column(key.column())), size, words);
        int count = admit(ids, size);
        return count == 0 ? null : selected.of(batch, rows, count);
    }

    /** Offers the words to the heaps, and lists the rows that are then still among the best. */
    private int admit(int[] ids, int size) {
        // From the end, because the latest rows are the ones that are most often wanted.
        for (int row = size - 1; row >= 0; row--) {
            if (words[row] < heaps[ids[row] * limit]) {
                replaceWorst(ids[row] * limit, words[row]);
            }
        }
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += words[row] <= heaps[ids[row] * limit] ? 1 : 0;
        }
        return count;
    }

    private KeyTable newTable() {
        return new KeyTable(Columns.pick(plan.input().types(), plan.partitionKeys()), scope);
    }

    private void replaceWorst(int heap, long word) {
        int index = 0;
        for (int child = 1; child < limit; child = 2 * index + 1) {
            if (child + 1 < limit && heaps[heap + child + 1] > heaps[heap + child]) {
                child++;
            }
            if (heaps[heap + child] <= word) {
                break;
            }
            heaps[heap + index] = heaps[heap + child];
            index = child;
        }
        heaps[heap + index] = word;
    }
}
