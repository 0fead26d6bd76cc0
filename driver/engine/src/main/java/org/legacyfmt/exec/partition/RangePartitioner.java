package org.legacyfmt.exec.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Chain;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.PerLane;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.memory.Account;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.partition.PartitionRun.Splitter;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.plan.SortKey;

/**
 * The first half of a sample sort. Each lane sorts cache-sized runs by the partition keys, which costs one look at rows
 * that are stored in that order. The first keys of all pages are then the sample that gives the splitters, and each range
 * between two splitters is a morsel. Unlike hash partitions, the ranges are even whatever the skew, come in order of
 * their keys, and leave a large partition by itself.
 */
public final class RangePartitioner {
    private static final int MAX_RUN_ROWS = (1 << 17) - Batch.MAX_ROWS;
    private static final long MAX_RUN_BYTES = 8 << 20;
    private static final int MIN_PAGES_PER_RANGE = 16;
    /** A range reads a page too many from each run on disk, which this keeps to a part of its work. */
    private static final int PAGES_PER_SPILLED_RUN = 4;

    private final Scope scope;
    private final List<DataType> types;
    private final List<Integer> keys;
    private final boolean keepsOrder;
    private final RowPageStore store;
    private final Account account;
    private final Reservation fenceMemory;
    private final PerLane<Lane> lanes;
    private final List<PartitionRun> runs = new ArrayList<>();
    /** The columns in which some value has been an object, such as a decimal that does not fit a long. */
    private final Set<Integer> boxedColumns = ConcurrentHashMap.newKeySet();

    private long fenceBytes;

    /**
     * Memory and files are held until the scope closes.
     *
     * @param keepsOrder whether the rows of a partition must stay in the order of the input. If so, batches must have the
     *     positions of {@link Pipeline#drain} as one more column
     */
    public RangePartitioner(Scope scope, List<DataType> types, List<Integer> keys, boolean keepsOrder) {
        this.scope = scope;
        this.types = types;
        this.keys = keys;
        this.keepsOrder = keepsOrder;
        this.store = new RowPageStore(scope, types, scope.memoryLimit() / 8 * 5);
        this.account = scope.newAccount();
        this.fenceMemory = scope.newAccount().newReservation();
        this.lanes = new PerLane<>(scope, Lane::new);
    }

    /** Where one lane puts its rows. It must be finished before they are read. */
    public Sink lane(int lane) {
        return lanes.get(lane);
    }

    /** Whether all the values of a column are longs, or all doubles, once the lanes have finished. */
    public boolean holdsPlainNumbers(int column) {
        return types.get(column).kind().storage() != Kind.Storage.BYTES && !boxedColumns.contains(column);
    }

    /** A morsel for each range, in order, whose rows a function makes from the range. */
    public Source ranges(Function<PartitionRange, Batches> reader) {
        runs.sort(Comparator.comparingLong(PartitionRun::position));
        List<Splitter> splitters = keys.isEmpty() ? List.of() : splitters();
        List<Morsel> morsels = new ArrayList<>();
        for (int range = 0; range <= splitters.size(); range++) {
            Splitter low = range == 0 ? null : splitters.get(range - 1);
            Splitter high = range == splitters.size() ? null : splitters.get(range);
            boolean isOnePartition = keys.isEmpty() || (high != null && high.isAfter());
            morsels.add(lane -> Chain.within(
                    scope,
                    own -> {
                        List<RowPage> pages = new ArrayList<>();
                        runs.forEach(run -> pages.addAll(run.between(low, high)));
                        return pages.isEmpty()
                                ? Source.EMPTY
                                : Source.of(unused ->
                                        reader.apply(new PartitionRange(own, types, keys, pages, isOnePartition)));
                    },
                    lane));
        }
        return Source.of(morsels);
    }

    /** Takes every so many of the sorted fences. A key that is taken twice gets a range of its own. */
    private List<Splitter> splitters() {
        RowStore sample = new RowStore(Columns.pick(types, keys));
        runs.forEach(run -> sample.append(run.fences(), 0, run.pages().size()));
        FlatVector[] fences = sample.columns();
        List<SortKey> ascending = RowOrder.ascending(Columns.range(0, keys.size()));
        int[] sorted = new RowSorter(ascending, scope).sortAll(fences, sample.size(), sample.size());
        RowOrder order = new RowOrder(ascending);
        List<Splitter> splitters = new ArrayList<>();
        int step = pagesPerRange();
        for (int place = step; place < sorted.length; place += step) {
            Splitter last = splitters.isEmpty() ? null : splitters.get(splitters.size() - 1);
            boolean repeats = last != null && order.compare(fences, last.row(), fences, sorted[place]) == 0;
            if (last == null || !repeats || !last.isAfter()) {
                splitters.add(new Splitter(fences, sorted[place], repeats));
            }
        }
        return splitters;
    }

    private int pagesPerRange() {
        long pages = 1;
        long bytes = 0;
        for (PartitionRun run : runs) {
            pages += run.pages().size();
            for (RowPage page : run.pages()) {
                bytes += PartitionRange.bytesToSort(page);
            }
        }
        long wanted =
                Math.max(MIN_PAGES_PER_RANGE, store.spills() ? PAGES_PER_SPILLED_RUN * runs.size() : runs.size() / 8);
        long affordable = scope.memoryLimit() / (8L * scope.threads()) / (1 + bytes / pages);
        return (int) Math.max(1, Math.min(wanted, affordable));
    }

    private synchronized void addRun(PartitionRun run) {
        runs.add(run);
        fenceBytes +=
                Arrays.stream(run.fences()).mapToLong(FlatVector::retainedBytes).sum();
        fenceMemory.hold(fenceBytes, "a sample of the partition keys");
    }

    private final class Lane implements Sink {
        private final Reservation memory = account.newReservation();
        private SortBuffer buffer = new SortBuffer(types, 0);
        private long position;

        /** A run ends with its morsel, so that no other run has rows from between two of its own. */
        @Override
        public void add(Batch batch) {
            long first = keepsOrder ? ((LongVector) batch.column(types.size()).flat()).values()[0] : 0;
            if (!Pipeline.areOfOneMorsel(position, first)) {
                seal();
            }
            position = buffer.size() == 0 ? first : position;
            buffer.append(batch, 0, batch.size());
            if (!memory.tryHold(2 * buffer.bytes() + (long) buffer.size() * RowSorter.BYTES_PER_ROW)) {
                finish();
            } else if (keys.isEmpty() ? buffer.size() >= Batch.MAX_ROWS : isFull()) {
                seal();
            }
        }

        @Override
        public void finish() {
            seal();
            buffer = new SortBuffer(types, 0);
            memory.release();
        }

        private boolean isFull() {
            return buffer.size() >= MAX_RUN_ROWS
                    || buffer.bytes() >= Math.min(MAX_RUN_BYTES, scope.memoryLimit() / (16L * scope.threads()));
        }

        private void seal() {
            int size = buffer.size();
            if (size == 0) {
                return;
            }
            SortBuffer.Sorted sorted = buffer.sort(RowOrder.ascending(keys), scope);
            long dictionaryBytes = 0;
            for (int index = 0; index < types.size(); index++) {
                Vector values = sorted.columns().get(index);
                if (values instanceof DictionaryVector coded) {
                    values = coded.dictionary();
                    dictionaryBytes += values.retainedBytes();
                }
                if (values instanceof ObjectVector) {
                    boxedColumns.add(index);
                }
            }
            int step = RowStore.rowsPerBatch(size, buffer.bytes());
            int[] firstRows = new int[(size + step - 1) / step];
            List<RowPage> pages = new ArrayList<>();
            for (int from = 0; from < size; from += step) {
                int[] rows = Arrays.copyOfRange(sorted.order(), from, Math.min(size, from + step));
                firstRows[pages.size()] = rows[0];
                boolean isOnePartition = !keys.isEmpty()
                        && keys.stream()
                                .map(key -> sorted.keys()[key])
                                .allMatch(key -> key == null
                                        || RowOrder.compare(
                                                        RowOrder.ascending(0), key, rows[0], key, rows[rows.length - 1])
                                                == 0);
                List<Vector> columns = new ArrayList<>();
                for (int index = 0; index < types.size(); index++) {
                    // Floats that are equal as keys may still differ, as the two zeros do.
                    boolean repeats = isOnePartition
                            && keys.contains(index)
                            && !types.get(index).kind().isFloating();
                    columns.add(take(sorted.columns().get(index), rows, repeats));
                }
                pages.add(store.add(rows.length, columns, from == 0 ? dictionaryBytes : 0));
            }
            FlatVector[] fences = keys.stream()
                    .map(key -> sorted.columns()
                            .get(key)
                            .take(firstRows, firstRows.length)
                            .flat())
                    .toArray(FlatVector[]::new);
            addRun(new PartitionRun(position, pages, keys, fences));
            buffer.clear();
        }
    }

    private static Vector take(Vector column, int[] rows, boolean repeats) {
        if (column instanceof DictionaryVector coded && coded.isConstant()) {
            return DictionaryVector.constant(coded.dictionary(), rows.length);
        }
        return repeats
                ? DictionaryVector.constant(column.take(rows, 1).flat(), rows.length)
                : column.take(rows, rows.length);
    }
}
