package org.legacyfmt.exec.partition;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.plan.SortKey;

/** Rows in memory, to be sorted on normalised keys: a dictionary-coded key is compared by the ranks of its entries. */
final class SortBuffer {
    private final CodedColumnBuffer[] columns;

    private final Cancellation cancellation;
    private final Gatherers flatteners;
    private final Buffers buffers = new Buffers();
    /** Kept, with their arrays, because large arrays are costly to collect. */
    private final Map<List<SortKey>, RowSorter> sorters = new HashMap<>();

    private int size;
    private long bytes;

    /**
     * @param order the numbers of the rows, sorted; rows that tie stay in the order in which they came
     * @param keys for each column that is a key and is not constant, one that sorts as it does; otherwise null
     */
    record Sorted(
            List<Vector> columns, int[] order, @Nullable FlatVector[] keys) {}

    SortBuffer(List<DataType> types, int expectedRows, Cancellation cancellation) {
        this.cancellation = cancellation;
        this.columns = types.stream()
                .map(type -> new CodedColumnBuffer(type, expectedRows))
                .toArray(CodedColumnBuffer[]::new);

        this.flatteners = new Gatherers(columns.length);
    }

    int size() {
        return size;
    }

    /** What its rows take without dictionaries. */
    long bytes() {
        return bytes;
    }

    void append(Batch batch) {
        for (int column = 0; column < columns.length; column++) {
            CodedColumnBuffer buffer = columns[column];
            Vector vector = batch.column(column);
            InliningBarrier.run(() -> {
                buffer.append(vector);
                bytes += CodedColumnBuffer.flatBytes(vector);
            });
        }
        size += batch.size();
    }

    void clear() {
        Arrays.stream(columns).forEach(CodedColumnBuffer::clear);
        size = 0;
        bytes = 0;
    }

    /** The result is valid until the buffer is cleared. */
    Sorted sort(List<SortKey> keys) {
        List<Vector> views = Arrays.stream(columns).map(CodedColumnBuffer::view).toList();
        List<SortKey> varying = keys.stream()
                .filter(key -> !(views.get(key.column()) instanceof DictionaryVector coded && coded.isConstant()))
                .toList();
        FlatVector[] normalised = new FlatVector[columns.length];
        for (SortKey key : varying) {
            normalised[key.column()] =
                    flatteners.get(key.column()).flatten(normalise(views.get(key.column()), cancellation));
        }
        int[] order = buffers.allRows(size);
        sorters.computeIfAbsent(varying, unused -> new RowSorter(varying, cancellation))
                .sort(normalised, order, 0, size, size);
        return new Sorted(views, order, normalised);
    }

    private static Vector normalise(Vector column, Cancellation cancellation) {
        return column instanceof DictionaryVector coded
                        && coded.dictionary() instanceof BytesVector entries
                        && entries.size() < column.size()
                ? new DictionaryVector(ranks(entries, cancellation), coded.codes(), coded.size())
                : column;
    }

    /** The entries are distinct. A NULL stays one. */
    private static LongVector ranks(FlatVector entries, Cancellation cancellation) {
        int[] order = new RowSorter(List.of(RowOrder.ascending(0)), cancellation)
                .sortAll(new FlatVector[] {entries}, entries.size(), entries.size());
        long[] ranks = new long[order.length];
        for (int rank = 0; rank < order.length; rank++) {
            ranks[order[rank]] = rank;
        }
        return new LongVector(ranks, entries.nulls(), ranks.length);
    }
}
