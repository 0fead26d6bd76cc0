package org.legacyfmt.exec.partition;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.plan.SortKey;

/** Whole partitions, whose rows are in the order of the input. Sorting them is the second half of the sample sort. */
public final class PartitionRange {
    /** A larger partition is read where it lies if it is in order, and is not copied into one piece. */
    private static final int LARGE_PARTITION = 1 << 17;
    /** More rows are sorted on all threads. */
    private static final int MAX_ROWS_ON_ONE_THREAD = 1 << 20;

    private final Scope scope;
    private final List<DataType> types;
    private final List<Integer> keys;
    private final List<RowPage> pages;
    private final boolean isOnePartition;
    private final long size;

    PartitionRange(Scope scope, List<DataType> types, List<Integer> keys, List<RowPage> pages, boolean isOnePartition) {
        this.scope = scope;
        this.types = types;
        this.keys = keys;
        this.pages = pages;
        this.isOnePartition = isOnePartition;
        this.size = pages.stream().mapToLong(RowPage::size).sum();
    }

    /** The rows as they come, again in order, and the arrays of the sort. */
    static long bytesToSort(RowPage page) {
        return page.size() * (2 * page.bytesPerRow() + 2 * RowSorter.BYTES_PER_ROW);
    }

    /** Sorts by the partition keys and then by the given ones. Rows that tie keep their order. */
    public PartitionedRows sort(List<SortKey> order) {
        Reservation memory = scope.newAccount().newReservation();
        long bytes = pages.stream().mapToLong(PartitionRange::bytesToSort).sum();
        if (isOnePartition && (size > LARGE_PARTITION || order.isEmpty() || !memory.tryHold(bytes))) {
            PartitionedRows asTheyCome = new PartitionedRows(scope, types, pages, order, new BitSet());
            if (order.isEmpty() || asTheyCome.isInOrder()) {
                return asTheyCome;
            }
        }
        List<SortKey> all = concat(RowOrder.ascending(keys), order);
        if ((size <= MAX_ROWS_ON_ONE_THREAD || order.isEmpty()) && memory.tryHold(bytes)) {
            return sortInMemory(isOnePartition ? order : all, order);
        }
        List<RowPage> sorted = sortExternally(isOnePartition ? order : all);
        BitSet starts = new BitSet();
        if (!isOnePartition) {
            new PartitionedRows(scope, types, sorted, order, new BitSet())
                    .markChanges(RowOrder.ascending(keys), starts);
        }
        return new PartitionedRows(scope, types, sorted, order, starts);
    }

    private PartitionedRows sortInMemory(List<SortKey> all, List<SortKey> order) {
        int count = (int) size;
        SortBuffer buffer = new SortBuffer(types, count);
        pages.forEach(page -> buffer.append(page.batch().get(), page.from(), page.to()));
        SortBuffer.Sorted sorted = buffer.sort(all, scope);
        BitSet starts = new BitSet(count);
        for (int key : keys) {
            FlatVector values = sorted.keys()[key];
            if (values != null && !isOnePartition) {
                markChanges(values, sorted.order(), count, starts);
            }
        }
        Batch rows = Batch.of(
                count,
                sorted.columns().stream()
                        .map(column -> column.take(sorted.order(), count))
                        .toList());
        return new PartitionedRows(
                scope, types, List.of(new RowPage(() -> rows, 0, count, buffer.bytes() / count)), order, starts);
    }

    private static void markChanges(FlatVector key, int[] order, int count, BitSet changes) {
        SortKey ascending = RowOrder.ascending(0);
        long[] words = key instanceof LongVector longs ? longs.values() : null;
        for (int i = 1; i < count; i++) {
            int before = order[i - 1];
            int row = order[i];
            boolean arePlain = !key.isNull(before) && !key.isNull(row);
            if ((words != null && arePlain)
                    ? words[before] != words[row]
                    : RowOrder.compare(ascending, key, before, key, row) != 0) {
                changes.set(i);
            }
        }
    }

    private List<RowPage> sortExternally(List<SortKey> all) {
        RowPageStore store = new RowPageStore(scope, types, scope.memoryLimit() / 4);
        List<RowPage> sorted = new ArrayList<>();
        try (Scope sorting = scope.child()) {
            Sorter sorter = new Sorter(
                    sorting,
                    NumberedBatch.types(types),
                    Columns.append(all, RowOrder.ascending(types.size())),
                    Long.MAX_VALUE);
            List<Morsel> morsels = pages.stream()
                    .<Morsel>map(page -> lane -> {
                        Iterator<Batch> only = List.of(page.load(types.size())).iterator();
                        return () -> only.hasNext() ? only.next() : null;
                    })
                    .toList();
            new Pipeline(sorting, types.size(), unused -> Source.of(morsels)).drain(sorter::lane);
            Map<Long, RowPage> byPosition = new ConcurrentSkipListMap<>();
            new Pipeline(sorting, types.size(), unused -> sorter.source()).drain(lane -> batch -> {
                List<Vector> columns = Columns.all(batch, types.size()).stream()
                        .<Vector>map(column -> column.flat().copy())
                        .toList();
                byPosition.put(
                        ((LongVector) batch.column(types.size())).values()[0], store.add(batch.size(), columns, 0));
            });
            sorted.addAll(byPosition.values());
        }
        return sorted;
    }
}
