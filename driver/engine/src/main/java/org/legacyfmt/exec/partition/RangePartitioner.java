package org.legacyfmt.exec.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Chain;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.PerLane;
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
 * The first half of a sample sort. Each lane sorts cache-sized runs by the keys, which costs one look at rows that are
 * stored in that order. A random row of each page is then the sample that gives the splitters, and each range between two
 * splitters is a morsel. Rows with equal keys are a <em>partition</em>. Unlike hash partitions, the ranges are even
 * whatever the skew, come in order of their keys, and leave a large partition by itself.
 */
public final class RangePartitioner {
    private static final int MIN_PAGES_PER_RANGE = 16;
    /** A range reads a page too many from each run on disk, which this keeps to a part of its work. */
    private static final int PAGES_PER_SPILLED_RUN = 4;

    private static final long MAX_FENCE_BYTES = Heap.SIZE / 32;

    private final Scope scope;
    private final List<DataType> types;
    private final List<SortKey> keys;
    private final RowPageStore store;
    private final Account account;
    private final Reservation fenceMemory;
    private final PerLane<RunWriter> lanes;
    private final List<PartitionRun> runs = new ArrayList<>();
    /** The columns in which some value has been an object, such as a decimal that does not fit a long. */
    private final BitSet boxedColumns = new BitSet();

    private long fenceBytes;
    /** False once the keys have proved too long to keep a sample of, which leaves one range. */
    private boolean hasFences = true;

    /**
     * Memory and files are held until the scope closes.
     *
     * @param keepsOrder whether the rows of a partition must stay in the order of the input. If so, batches must have the
     *     positions of {@link Pipeline#drain} as one more column
     */
    public RangePartitioner(Scope scope, List<DataType> types, List<SortKey> keys, boolean keepsOrder) {
        this.scope = scope;
        this.types = types;
        this.keys = keys;
        this.store = new RowPageStore(scope, types, scope.memoryLimit() / 8 * 5);
        this.fenceMemory = scope.newAccount().newReservation();
        this.account = scope.newAccount();
        this.lanes = new PerLane<>(
                scope,
                () -> new RunWriter(scope, types, keys, keepsOrder, store, account.newReservation(), this::addRun));
    }

    /** Where one lane puts its rows. It must be finished before they are read. */
    public Sink lane(int lane) {
        return lanes.get(lane);
    }

    /** Whether all the values of a column are longs, or all doubles, once the lanes have finished. */
    public boolean holdsPlainNumbers(int column) {
        return types.get(column).kind().storage() != Kind.Storage.BYTES && !boxedColumns.get(column);
    }

    /** If so, the rows of each range are stored in order. */
    boolean hasOneRun() {
        return runs.size() == 1;
    }

    /** A morsel for each range, in order, whose rows a function makes from the range. */
    public Source ranges(Function<PartitionRange, Batches> reader) {
        lanes.takeAll();
        runs.sort(Comparator.comparingLong(PartitionRun::position));
        long allRows = pages().mapToLong(RowPage::size).sum();
        List<Splitter> splitters = keys.isEmpty() || !hasFences ? List.of() : splitters();
        PerLane<RangeBuffer> buffers =
                new PerLane<>(scope, () -> new RangeBuffer(types, account.newReservation(), scope));
        List<Morsel> morsels = new ArrayList<>();
        for (int range = 0; range <= splitters.size(); range++) {
            Splitter low = range == 0 ? null : splitters.get(range - 1);
            Splitter high = range == splitters.size() ? null : splitters.get(range);
            boolean isOnePartition = keys.isEmpty() || (high != null && high.isAfter());
            Function<Scope, Source> rows = own -> {
                List<RowPage> pages = new ArrayList<>();
                runs.forEach(run -> pages.addAll(run.between(low, high)));
                return pages.isEmpty()
                        ? Source.EMPTY
                        : Source.of(lane -> reader.apply(new PartitionRange(
                                own, types, isOnePartition ? List.of() : keys, pages, allRows, buffers.get(lane))));
            };
            morsels.add(lane -> Chain.within(scope, rows, lane));
        }
        return Source.of(morsels);
    }

    /** Takes every so many of the sorted sample. A key that is taken twice gets a range of its own. */
    private List<Splitter> splitters() {
        int step = pagesPerRange();
        if (pages().count() <= step) {
            return List.of();
        }
        RowStore fences =
                new RowStore(keys.stream().map(key -> types.get(key.column())).toList());
        runs.forEach(run -> fences.append(run.fences(), 0, 2 * run.pages().size()));
        FlatVector[] columns = fences.columns();
        int[] sample =
                IntStream.range(0, fences.size() / 2).map(page -> 2 * page + 1).toArray();
        List<SortKey> ofFences = RowOrder.renumber(keys);
        new RowSorter(ofFences, scope).sort(columns, sample, 0, sample.length, sample.length);
        RowOrder order = new RowOrder(ofFences);
        List<Splitter> splitters = new ArrayList<>();
        for (int place = step; place < sample.length; place += step) {
            Splitter last = splitters.isEmpty() ? null : splitters.get(splitters.size() - 1);
            boolean repeats = last != null && order.compare(columns, last.row(), columns, sample[place]) == 0;
            if (last == null || !repeats || !last.isAfter()) {
                splitters.add(new Splitter(columns, sample[place], repeats));
            }
        }
        return splitters;
    }

    /** Ranges fit in memory, unless so many would read the pages on disk again and again. They are then split in turn. */
    private int pagesPerRange() {
        LongSummaryStatistics bytes =
                pages().mapToLong(RangeBuffer::bytesToSort).summaryStatistics();
        long affordable = Math.max(1, scope.memoryLimit() / (4L * scope.threads()) / (1 + (long) bytes.getAverage()));
        long wanted =
                Math.max(MIN_PAGES_PER_RANGE, store.spills() ? PAGES_PER_SPILLED_RUN * runs.size() : runs.size() / 8);
        return (int) (store.spills() && affordable < runs.size() ? wanted : Math.min(wanted, affordable));
    }

    private Stream<RowPage> pages() {
        return runs.stream().flatMap(run -> run.pages().stream());
    }

    private synchronized void addRun(PartitionRun run, List<Vector> columns) {
        for (int index = 0; index < columns.size(); index++) {
            Vector column = columns.get(index);
            if ((column instanceof DictionaryVector coded ? coded.dictionary() : column) instanceof ObjectVector) {
                boxedColumns.set(index);
            }
        }
        fenceBytes +=
                Arrays.stream(run.fences()).mapToLong(FlatVector::retainedBytes).sum();
        // They are copied once more to be sorted.
        hasFences = hasFences && fenceBytes <= MAX_FENCE_BYTES && fenceMemory.tryHold(2 * fenceBytes);
        runs.add(hasFences ? run : new PartitionRun(run.position(), run.pages(), keys, new FlatVector[0]));
    }
}
