package org.legacyfmt.exec.sort;

import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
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
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/**
 * Sorts any number of rows. Each lane sorts runs of its own, in memory for as long as there is room and then on disk,
 * and reading merges them, range by range on all lanes. The keys must tell all rows apart for the order to be the same on every run.
 */
public final class Sorter {
    /** Bounds the arrays, and the time between checks for cancellation. */
    private static final int MAX_RUN_ROWS = 1 << 21;

    /** A run that is being merged holds a block in memory, as read and as decoded. */
    private static final int BYTES_PER_OPEN_RUN = 512 << 10;

    private static final int MIN_FAN_IN = 8;
    private static final int MAX_FAN_IN = 256;
    private static final long MAX_FENCE_BYTES = Heap.SIZE / 256;

    private final Scope scope;
    private final List<DataType> types;
    private final List<SortKey> keys;
    private final long limit;
    private final Account account;
    private final Reservation mergeMemory;
    private final List<Integer> keyColumns;
    private final AtomicLong fenceBytes = new AtomicLong();
    private final SpillFile file;
    private final PerLane<Lane> lanes;
    private final List<SortedRun> inMemory = new ArrayList<>();
    private final Deque<SortedRun> onDisk = new ArrayDeque<>();
    private final List<Reservation> reservations = new ArrayList<>();

    /** Keeps the first {@code limit} rows. Memory and files are held until the scope closes. */
    public Sorter(Scope scope, List<DataType> types, List<SortKey> keys, long limit) {
        this.scope = scope;
        this.types = types;
        this.keys = keys;
        this.limit = limit;
        this.account = scope.newAccount();
        this.mergeMemory = scope.newAccount().newReservation();
        this.keyColumns = keys.stream().map(SortKey::column).toList();
        this.file = new SpillFile(scope);
        this.lanes = new PerLane<>(scope, Lane::new);
    }

    /** Sorts a plan's input, stably. The rows have their positions in the input as one more column. */
    public static Sorter sort(Plan.Sort plan, Scope scope) {
        List<DataType> types = plan.types();
        List<SortKey> keys = Columns.append(plan.keys(), RowOrder.ascending(types.size()));
        Sorter sorter = new Sorter(scope, NumberedBatch.types(types), keys, plan.limit());
        if (plan.limit() > 0) {
            Pipeline.of(scope, plan.input(), canTie(plan)).drain(sorter::lane);
        }
        return sorter;
    }

    /** False if the keys include all those of a grouping beneath, whose order then need not be kept. */
    public static boolean canTie(Plan.Sort sort) {
        List<Integer> columns = sort.keys().stream().map(SortKey::column).toList();
        Plan input = sort.input();
        while (input instanceof Plan.Project || input instanceof Plan.Filter) {
            if (input instanceof Plan.Project project) {

                columns = Columns.pick(project.expressions(), columns).stream()
                        .filter(ColumnRef.class::isInstance)
                        .map(column -> ((ColumnRef) column).index())
                        .toList();
            }
            input = ((Plan.Unary) input).input();
        }
        return !(input instanceof Plan.Aggregate groups
                && columns.containsAll(Columns.range(0, groups.keys().size())));
    }

    /** The rows of a source that is started in a scope of its own, in the order of some of their columns. */
    public static Source reorder(
            Scope scope, List<DataType> types, List<Integer> columns, Function<Scope, Source> rows) {
        Sorter sorter = new Sorter(scope, types, RowOrder.ascending(columns), Long.MAX_VALUE);
        new Pipeline(scope, types.size(), rows).drain(sorter::lane);
        return sorter.source();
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

    /** The rows in order, as morsels. */
    public Source source() {
        List<SortedRun> runs = lastRuns();
        if (limit != Long.MAX_VALUE || scope.threads() == 1 || runs.stream().anyMatch(run -> run.fences() == null)) {
            return Source.of(lane -> merge(runs));
        }
        scope.limitLanes(affordable(scope.threads(), 1, (long) onDisk.size() * BYTES_PER_OPEN_RUN));
        return new RangeMerge(runs, types, keys, scope).source();
    }

    /** Merges runs on disk until the rest can be open together. */
    private List<SortedRun> lastRuns() {
        int fanIn = affordable(Math.min(MAX_FAN_IN, onDisk.size()), MIN_FAN_IN, BYTES_PER_OPEN_RUN);
        while (onDisk.size() > fanIn) {
            int count = Math.min(fanIn, onDisk.size() - fanIn + 1);
            onDisk.add(write(merge(Stream.generate(onDisk::remove).limit(count).toList())));
        }
        return concat(inMemory, List.copyOf(onDisk));
    }

    /** Reserves memory for as many of the wanted things as it can, and says how many: never less than the least. */
    private int affordable(int wanted, int least, long bytesEach) {
        int count = wanted;
        while (count > least && !mergeMemory.tryHold(count * bytesEach)) {
            count /= 2;
        }
        return Math.max(count, least);
    }

    private Batches merge(List<SortedRun> runs) {
        return new LimitOperator(Merge.of(runs.stream().map(SortedRun::read).toList(), types, keys, scope), 0, limit);
    }

    private SortedRun write(Batches rows) {
        SpilledRun run = file.newRun(types);
        RowStore fences = newFences();
        int[] firstRow = {0};
        int batches = 0;
        for (Batch batch = rows.next(); batch != null; batch = rows.next(), batches++) {
            run.add(batch);
            addFence(
                    fences,
                    Columns.all(Columns.view(batch, keyColumns), keys.size()).stream()
                            .map(column -> column.take(firstRow, 1).flat())
                            .toArray(FlatVector[]::new),
                    0);
        }
        return new SortedRun(batches, run::read, fences.size() == batches ? fences.columns() : null);
    }

    private RowStore newFences() {
        return new RowStore(Columns.pick(types, keyColumns));
    }

    /** Adds nothing once all fences together are too large, as they are when keys are very long. */
    private void addFence(RowStore fences, FlatVector[] keyValues, int row) {
        if (fenceBytes.get() < MAX_FENCE_BYTES) {
            long before = fences.usedBytes();
            fences.append(keyValues, row, row + 1);
            fenceBytes.addAndGet(fences.usedBytes() - before);
        }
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
            Batch wanted = threshold == null ? batch : threshold.filter(batch);
            if (wanted.size() == 0) {
                return;
            }
            store.append(wanted);
            if (threshold != null && store.size() >= 2 * limit) {
                keepBest(threshold);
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
            int step = rows.rowsPerBatch();
            int batches = IntMath.divide(count, step, RoundingMode.CEILING);
            FlatVector[] keyValues =
                    Columns.pick(Arrays.asList(rows.columns()), keyColumns).toArray(FlatVector[]::new);
            RowStore fences = newFences();
            for (int batch = 0; batch < batches && limit == Long.MAX_VALUE; batch++) {
                addFence(fences, keyValues, order[batch * step]);
            }
            return new SortedRun(
                    batches,
                    (from, to) ->
                            rows.read(Math.min(count, to * step) - from * step, index -> order[from * step + index]),
                    fences.size() == batches ? fences.columns() : null);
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
