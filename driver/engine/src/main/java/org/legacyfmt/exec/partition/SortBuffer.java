package org.legacyfmt.exec.partition;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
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
    private final int expectedRows;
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

    SortBuffer(List<DataType> types, int expectedRows) {
        this.columns = types.stream().map(CodedColumnBuffer::new).toArray(CodedColumnBuffer[]::new);
        this.expectedRows = expectedRows;
        this.flatteners = new Gatherers(columns.length);
    }

    int size() {
        return size;
    }

    /** What its rows take without dictionaries. */
    long bytes() {
        return bytes;
    }

    void append(Batch batch, int from, int to) {
        for (int column = 0; column < columns.length; column++) {
            Vector vector = batch.column(column);
            columns[column].append(vector, from, to, expectedRows);
            bytes += CodedColumnBuffer.flatBytes(vector, from, to);
        }
        size += to - from;
    }

    void clear() {
        Arrays.stream(columns).forEach(CodedColumnBuffer::clear);
        size = 0;
        bytes = 0;
    }

    /** The result is valid until the buffer is cleared. */
    Sorted sort(List<SortKey> keys, Cancellation cancellation) {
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

    /** Equal entries get the same rank, and a NULL stays one. */
    private static LongVector ranks(FlatVector entries, Cancellation cancellation) {
        SortKey key = RowOrder.ascending(0);
        int[] order = new RowSorter(List.of(key), cancellation)
                .sortAll(new FlatVector[] {entries}, entries.size(), entries.size());
        long[] ranks = new long[order.length];
        for (int i = 1; i < order.length; i++) {
            boolean ties = RowOrder.compare(key, entries, order[i - 1], entries, order[i]) == 0;
            ranks[order[i]] = ranks[order[i - 1]] + (ties ? 0 : 1);
        }
        return new LongVector(ranks, entries.nulls(), ranks.length);
    }
}
