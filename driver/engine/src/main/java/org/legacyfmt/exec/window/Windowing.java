package org.legacyfmt.exec.window;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.memory.Account;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.SortedRows;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** Cuts sorted rows into chunks of whole partitions, each of which is a morsel. */
public final class Windowing implements Source {
    private static final int ROWS_PER_CHUNK = 8 * Batch.MAX_ROWS;
    private static final long BYTES_PER_CHUNK = 256 << 10;

    private final Plan.Window plan;
    private final Scope scope;
    private final List<DataType> types;
    private final SortedRows rows;
    private final Account account;
    private boolean hasRow;

    private Windowing(Plan.Window plan, Batches sorted, Scope scope) {
        this.plan = plan;
        this.scope = scope;
        this.types = plan.input().types();
        this.rows = new SortedRows(sorted, types.size(), plan.partitionKeys(), scope);
        this.account = scope.newAccount();
        this.hasRow = rows.advance();
    }

    /** The rows come by partition, and within each in the window's order. */
    public static Source start(Plan.Window plan, Scope scope) {
        List<SortKey> keys = concat(RowOrder.ascending(plan.partitionKeys()), plan.orderKeys());
        Sorter sorter = Sorter.sort(new Plan.Sort(plan.input(), keys, Long.MAX_VALUE), scope);
        if (plan.calls().stream().allMatch(RunningRanks::computes)) {
            return Source.of(lane -> new RunningRanks(plan).over(sorter.read(), scope));
        }
        sorter.makeRoom();
        return new Windowing(plan, sorter.read(), scope);
    }

    @Override
    public @Nullable Morsel next() {
        if (!hasRow) {
            return null;
        }
        Reservation memory = account.newReservation();
        RowStore store = new RowStore(types);
        boolean full = false;
        int from = rows.row();
        while (hasRow && !(full && rows.startsGroup())) {
            if (rows.endsBatch()) {
                store.append(rows.columns(), from, rows.row() + 1);
                memory.hold(store.bytes() + (long) store.size() * Chunk.BYTES_PER_ROW, Chunk.WHAT);
                full = store.size() >= ROWS_PER_CHUNK || store.usedBytes() >= BYTES_PER_CHUNK;
                from = 0;
            }
            hasRow = rows.advance();
        }
        if (hasRow) {
            store.append(rows.columns(), from, rows.row());
        }
        return lane -> new ChunkResults(plan, new Chunk(plan, store, memory, scope));
    }
}
