package org.legacyfmt.exec.partition;

import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.collect.Lists;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Chain;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.store.StoredRows;
import org.legacyfmt.plan.SortKey;

/** Whole partitions, whose rows are in the order of the input. Sorting them is the second half of the sample sort. */
public final class PartitionRange {
    /** A larger partition is read where it lies if it is in order, and is not copied into one piece. */
    private static final int LARGE_PARTITION = 1 << 17;
    /** More rows outgrow the processor's cache, and are split into ranges again. */
    private static final int MAX_SORTED_AT_ONCE = 1 << 19;

    private final Scope scope;
    private final List<DataType> types;
    private final List<SortKey> keys;
    private final List<RowPage> pages;
    private final RangeBuffer laneBuffer;
    private final long size;
    private final boolean hasShrunk;

    /**
     * @param keys those that tell the partitions apart; none if there is only one
     * @param allRows of this range and the others
     */
    PartitionRange(
            Scope scope,
            List<DataType> types,
            List<SortKey> keys,
            List<RowPage> pages,
            long allRows,
            RangeBuffer laneBuffer) {
        this.laneBuffer = laneBuffer;
        this.scope = scope;
        this.types = types;
        this.keys = keys;
        this.pages = pages;
        this.size = pages.stream().mapToLong(RowPage::size).sum();
        this.hasShrunk = size <= allRows / 2;
    }

    /** Sorts by the partition keys and then by the given ones. Rows that tie keep their order. */
    public PartitionedRows sort(List<SortKey> order) {
        if (keys.isEmpty() && (order.isEmpty() || size > LARGE_PARTITION)) {
            PartitionedRows asTheyCome = new PartitionedRows(scope, types, pages, order, new BitSet());
            if (order.isEmpty() || asTheyCome.isInOrder()) {
                return asTheyCome;
            }
        }
        SortBuffer buffer = load();
        if (buffer != null) {
            return sortInMemory(buffer, order, true);
        }
        List<RowPage> sorted = SampleSort.store(scope, types, own -> sortExternally(order, own));
        BitSet starts = new BitSet();
        new PartitionedRows(scope, types, sorted, order, new BitSet()).markChanges(keys, starts);
        return new PartitionedRows(scope, types, sorted, order, starts);
    }

    /** The rows in the order of the partition keys, to be read once. */
    Batches read() {
        if (keys.isEmpty()) {
            return readAsStored();
        }
        SortBuffer buffer = load();
        return buffer != null
                ? sortInMemory(buffer, List.of(), false).read()
                : Chain.within(scope, own -> sortExternally(List.of(), own), 0);
    }

    Batches readAsStored() {
        return read(pages);
    }

    /** Null if the range cannot be sorted in one piece. */
    private @Nullable SortBuffer load() {
        if (size > MAX_SORTED_AT_ONCE) {
            laneBuffer.release();
            return null;
        }
        return laneBuffer.fill(pages);
    }

    private PartitionedRows sortInMemory(SortBuffer buffer, List<SortKey> order, boolean findsPartitions) {
        int count = buffer.size();
        SortBuffer.Sorted sorted = buffer.sort(concat(keys, order));
        int[] rows = sorted.order();
        BitSet starts = new BitSet(count);
        for (SortKey key : findsPartitions ? keys : List.<SortKey>of()) {
            FlatVector values = sorted.keys()[key.column()];
            if (values != null) {
                InliningBarrier.run(() -> markChanges(key, values, rows, count, starts));
            }
        }
        List<Vector> columns = sorted.columns();
        StoredRows inOrder = (index, from, length) -> columns.get(index) instanceof DictionaryVector coded
                        && coded.isConstant()
                ? DictionaryVector.constant(coded.dictionary(), length)
                : columns.get(index).take(from == 0 ? rows : Arrays.copyOfRange(rows, from, from + length), length);
        return new PartitionedRows(
                scope, types, List.of(new RowPage(() -> inOrder, 0, count, buffer.bytes() / count)), order, starts);
    }

    private static void markChanges(SortKey key, FlatVector values, int[] order, int count, BitSet changes) {
        long[] words = values instanceof LongVector longs ? longs.values() : null;
        for (int i = 1; i < count; i++) {
            int before = order[i - 1];
            int row = order[i];
            boolean arePlain = !values.isNull(before) && !values.isNull(row);
            if ((words != null && arePlain)
                    ? words[before] != words[row]
                    : RowOrder.compare(key, values, before, values, row) != 0) {
                changes.set(i);
            }
        }
    }

    /** Another sample sort, unless the last has made too little progress on the same keys; then a merge sort. */
    private Source sortExternally(List<SortKey> order, Scope own) {
        int pagesPerMorsel = Math.toIntExact(1 + (long) pages.size() * LARGE_PARTITION / size);
        List<Morsel> morsels = Lists.partition(pages, pagesPerMorsel).stream()
                .<Morsel>map(some -> lane -> read(some))
                .toList();
        Pipeline rows = new Pipeline(own, types.size(), unused -> Source.of(morsels));
        return hasShrunk || !order.isEmpty()
                ? SampleSort.sort(own, types, concat(keys, order), true, rows)
                : Sorter.sort(own, types, keys, Long.MAX_VALUE, rows);
    }

    private Batches read(List<RowPage> some) {
        Iterator<RowPage> remaining = some.iterator();
        return () -> remaining.hasNext() ? remaining.next().load(types.size()) : null;
    }
}
