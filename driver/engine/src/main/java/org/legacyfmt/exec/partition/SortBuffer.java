package org.legacyfmt.exec.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.plan.SortKey;

/** Rows in memory, to be sorted on normalised keys: a dictionary-coded key is compared by the ranks of its entries. */
final class SortBuffer {
    private final CodedColumnBuffer[] columns;
    private final int expectedRows;
    private int size;
    private long bytes;

    /**
     * @param order the numbers of the rows, sorted; rows that tie stay in the order in which they came
     * @param keys for each sort key, a column that sorts as it does, in the order in which the rows came
     */
    record Sorted(List<Vector> columns, int[] order, FlatVector[] keys) {}

    SortBuffer(List<DataType> types, int expectedRows) {
        this.columns = types.stream().map(CodedColumnBuffer::new).toArray(CodedColumnBuffer[]::new);
        this.expectedRows = expectedRows;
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

    Sorted sort(List<SortKey> keys, Cancellation cancellation) {
        List<Vector> views = Arrays.stream(columns).map(CodedColumnBuffer::view).toList();
        FlatVector[] normalised = new FlatVector[keys.size()];
        List<SortKey> varying = new ArrayList<>();
        for (int i = 0; i < normalised.length; i++) {
            SortKey key = keys.get(i);
            Vector column = views.get(key.column());
            normalised[i] = normalise(column, cancellation);
            if (!(column instanceof DictionaryVector coded && coded.isConstant())) {
                varying.add(new SortKey(i, key.descending(), key.nullsFirst()));
            }
        }
        return new Sorted(views, new RowSorter(varying, cancellation).sortAll(normalised, size, size), normalised);
    }

    private static FlatVector normalise(Vector column, Cancellation cancellation) {
        if (column instanceof DictionaryVector coded
                && coded.dictionary() instanceof BytesVector entries
                && entries.size() < column.size()) {
            return ranks(entries, cancellation).take(coded.codes(), coded.size());
        }
        return new Gatherer().flatten(column);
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
