package org.legacyfmt.exec.partition;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.DictionaryCharges;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.SortKey;

/** Sorts any number of rows on all threads to the end: each range of a {@link RangePartitioner} is sorted as it is read. */
public final class SampleSort {
    private SampleSort() {}

    /** The rows of a source that is started in a scope of its own, in the order of columns that tell them all apart. */
    public static Source reorder(
            Scope scope, List<DataType> types, List<Integer> columns, Function<Scope, Source> rows) {
        return sort(scope, types, RowOrder.ascending(columns), false, new Pipeline(scope, types.size(), rows));
    }

    /**
     * Reads the rows now, and gives them in order.
     *
     * @param isStable whether rows that tie must stay in the order of the input
     */
    public static Source sort(Scope scope, List<DataType> types, List<SortKey> keys, boolean isStable, Pipeline rows) {
        RangePartitioner partitioner = new RangePartitioner(scope, types, keys, isStable);
        rows.drain(partitioner::lane);
        return partitioner.ranges(partitioner.hasOneRun() ? PartitionRange::readAsStored : PartitionRange::read);
    }

    /** Sorts stably, for access to any row. */
    public static PartitionedRows toOnePartition(
            Scope scope, List<DataType> types, List<SortKey> keys, Function<Scope, Source> rows) {
        List<RowPage> pages =
                store(scope, types, own -> sort(own, types, keys, true, new Pipeline(own, types.size(), rows)));
        return new PartitionedRows(scope, types, pages, keys, new BitSet());
    }

    /** Keeps the rows of a source, in order, until the scope closes. */
    static List<RowPage> store(Scope scope, List<DataType> types, Function<Scope, Source> rows) {
        int width = types.size();
        RowPageStore store = new RowPageStore(scope, types, scope.memoryLimit() / 2);
        Map<Long, RowPage> byPosition = new ConcurrentSkipListMap<>();
        new Pipeline(scope, width, rows).drain(lane -> {
            DictionaryCharges dictionaries = new DictionaryCharges(width);
            return batch -> {
                List<Vector> columns = Columns.all(batch, width);

                byPosition.put(
                        Pipeline.firstPosition(batch, width),
                        store.add(batch.size(), columns, dictionaries.charge(columns)));
            };
        });
        return List.copyOf(byPosition.values());
    }
}
