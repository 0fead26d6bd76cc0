package org.legacyfmt.exec.sort;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.PerLane;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.memory.Account;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.exec.store.SpillFile;
import org.legacyfmt.exec.store.SpilledRun;
import org.legacyfmt.exec.stream.LimitOperator;
import org.legacyfmt.plan.SortKey;

/**
 * An external merge sort, for the first rows of an order, and for readers on one thread. Each lane sorts runs of its own, in
 * memory for as long as there is room and then on disk, and reading merges them. The keys must tell all rows apart for the
 * order to be the same on every run.
 */
public final class Sorter {
    /** Bounds the arrays, and the time between checks for cancellation. */
    private static final int MAX_RUN_ROWS = 1 << 21;

    /** A run that is being merged holds a block in memory, as read and as decoded. */
    private static final int BYTES_PER_OPEN_RUN = 512 << 10;

    private static final int MIN_FAN_IN = 8;
    private static final int MAX_FAN_IN = 256;

    private final Scope scope;
    private final List<DataType> types;
    private final List<SortKey> keys;
    private final long limit;
    private final Account account;
    private final Reservation mergeMemory;

    private final SpillFile file;
    private final PerLane<Lane> lanes;
    private final List<SortedRun> inMemory = new ArrayList<>();
    private final Deque<SortedRun> onDisk = new ArrayDeque<>();
    private final List<Reservation> reservations = new ArrayList<>();

    private interface SortedRun {
        Batches read();
    }

    /** Keeps the first {@code limit} rows. Memory and files are held until the scope closes. */
    public Sorter(Scope scope, List<DataType> types, List<SortKey> keys, long limit) {
        this.scope = scope;
        this.types = types;
        this.keys = keys;
        this.limit = limit;
        this.account = scope.newAccount();
        this.mergeMemory = scope.newAccount().newReservation();

        this.file = new SpillFile(scope);
        this.lanes = new PerLane<>(scope, Lane::new);
    }

    /** Sorts stably, and gives the first rows as one morsel. They have their positions in the input as one more column. */
    public static Source sort(Scope scope, List<DataType> types, List<SortKey> keys, long limit, Pipeline rows) {
        Sorter sorter = new Sorter(
                scope, NumberedBatch.types(types), Columns.append(keys, RowOrder.ascending(types.size())), limit);
        rows.drain(sorter::lane);
        return Source.of(lane -> sorter.read());
    }

    /** Where one lane puts its rows. It must be finished before they are read. */
    public Sink lane(int lane) {
        return lanes.get(lane);
    }

    /** Moves the runs to disk if they take much memory, for a reader that needs it more. */
    public void makeRoom() {
        if (account.held() > scope.memoryLimit() / 4) {
            inMemory.forEach(run -> onDisk.add(write(run.read())));
            inMemory.clear();
            reservations.forEach(Reservation::release);
        }
    }

    /** The rows in order. They can be read more than once. */
    public Batches read() {
        return merge(lastRuns());
    }

    /** Merges runs on disk until the rest can be open together. */
    private List<SortedRun> lastRuns() {
        int fanIn = affordableFanIn();
        while (onDisk.size() > fanIn) {
            int count = Math.min(fanIn, onDisk.size() - fanIn + 1);
            onDisk.add(write(merge(Stream.generate(onDisk::remove).limit(count).toList())));
        }
        return concat(inMemory, List.copyOf(onDisk));
    }

    private int affordableFanIn() {
        int count = Math.min(MAX_FAN_IN, onDisk.size());
        while (count > MIN_FAN_IN && !mergeMemory.tryHold((long) count * BYTES_PER_OPEN_RUN)) {
            count /= 2;
        }
        return Math.max(count, MIN_FAN_IN);
    }

    private Batches merge(List<SortedRun> runs) {
        return new LimitOperator(Merge.of(runs.stream().map(SortedRun::read).toList(), types, keys, scope), 0, limit);
    }

    private SortedRun write(Batches rows) {
        SpilledRun run = file.newRun(types);
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            run.add(batch);
        }
        return run::read;
    }

    private final class Lane implements Sink {
        private final Reservation memory = account.newReservation();
        private final List<SortedRun> runs = new ArrayList<>();
        private final @Nullable TopNFilter threshold = limit < MAX_RUN_ROWS / 2 && scope.optimised()
                ? new TopNFilter(types.size(), keys, (int) limit, scope)
                : null;
        private RowStore store = new RowStore(types);
        private long runBytes;

        @Override
        public void add(Batch batch) {
            Batch wanted = threshold == null ? batch : InliningBarrier.call(() -> threshold.filter(batch));
            if (wanted.size() == 0) {
                return;
            }
            store.append(wanted);
            if (threshold != null && store.size() >= 2 * limit) {
                InliningBarrier.run(() -> keepBest(threshold));
            }
            if (!memory.tryHold(runBytes + store.bytes() + (long) store.size() * RowSorter.BYTES_PER_ROW)) {
                spill();
            } else if (store.size() >= MAX_RUN_ROWS) {
                seal();
            }
        }

        @Override
        public void finish() {
            seal();
            synchronized (Sorter.this) {
                inMemory.addAll(runs);
                reservations.add(memory);
            }
            runs.clear();
        }

        private void keepBest(TopNFilter best) {
            Batches sorted = sortStore().read();
            store = new RowStore(types);
            for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
                store.append(batch);
            }
            best.lowerTo(store.columns(), store.size() - 1);
        }

        private void seal() {
            if (store.size() > 0) {
                runs.add(sortStore());
                runBytes += store.bytes() + (long) store.size() * Integer.BYTES;
                store = new RowStore(types);
            }
        }

        private SortedRun sortStore() {
            RowStore rows = store;
            int count = (int) Math.min(limit, rows.size());
            int[] order = new RowSorter(keys, scope).sortAll(rows.columns(), rows.size(), count);
            return () -> rows.read(count, index -> order[index]);
        }

        private void spill() {
            seal();
            for (SortedRun run : runs) {
                SortedRun written = write(run.read());
                synchronized (Sorter.this) {
                    onDisk.add(written);
                }
            }
            runs.clear();
            runBytes = 0;
            memory.release();
        }
    }
}
