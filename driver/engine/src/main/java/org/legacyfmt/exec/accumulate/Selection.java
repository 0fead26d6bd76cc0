package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Gather;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.expression.Buffers;

/** The rows of the current batch that count for some calls, and how many have counted in each group. */
final class Selection {
    private final RowFilter filter;
    private final Gatherers pickers;
    private final Gatherers flatteners;
    private final @Nullable FlatVector[] columns;
    private final Buffers rowBuffer = new Buffers();
    private final Buffers groupBuffer = new Buffers();
    private final Buffers leftOut = new Buffers();
    private Batch batch = Columns.NO_ROWS;
    private int[] groups = {};
    private int size;
    private int capacity;

    /** How far each group's count differs from its number of rows. Empty until a row is left out, so most counts cost nothing. */
    private long[] corrections = {};

    Selection(RowFilter filter, int width) {
        this.filter = filter;
        this.pickers = new Gatherers(width);
        this.flatteners = new Gatherers(width);
        this.columns = new FlatVector[width];
    }

    void grow(int groupCapacity) {
        capacity = groupCapacity;
        if (corrections.length > 0) {
            corrections = Arrays.copyOf(corrections, capacity);
        }
    }

    void select(Batch input, int[] inputGroups) {
        batch = input;
        groups = inputGroups;
        Arrays.fill(columns, null);
        int[] rows = rowBuffer.ints(input.size());
        size = filter.select(input, rows);
        if (size < input.size()) {
            discountOthers(rows, inputGroups, input.size());
            groups = Gather.of(inputGroups, rows, size, groupBuffer.ints(size));
        }
    }

    /** The rows that were left out are listed without a branch, which would often be mispredicted. */
    private void discountOthers(int[] rows, int[] inputGroups, int inputSize) {
        int[] left = leftOut.ints(inputSize);
        Arrays.fill(left, 0, inputSize, 1);
        for (int i = 0; i < size; i++) {
            left[rows[i]] = 0;
        }
        int count = 0;
        for (int row = 0; row < inputSize; row++) {
            int isLeftOut = left[row];
            left[count] = inputGroups[row];
            count += isLeftOut;
        }
        long[] changes = corrections();
        for (int i = 0; i < count; i++) {
            changes[left[i]]--;
        }
    }

    int size() {
        return size;
    }

    int[] groups() {
        return groups;
    }

    FlatVector column(int index) {
        FlatVector column = columns[index];
        if (column == null) {
            Vector all = batch.column(index);
            Vector picked = size == batch.size() ? all : pickers.get(index).gather(all, rowBuffer.ints(size), size);
            column = flatteners.get(index).flatten(picked);
            columns[index] = column;
        }
        return column;
    }

    long[] counts(long[] allRows, int[] wanted, int count) {
        long[] counts = new long[count];
        for (int i = 0; i < count; i++) {
            counts[i] = allRows[wanted[i]] + (corrections.length == 0 ? 0 : corrections[wanted[i]]);
        }
        return counts;
    }

    void addCounts(int[] targets, long[] counts, int count) {
        long[] changes = corrections();
        for (int i = 0; i < count; i++) {
            changes[targets[i]] += counts[i];
        }
    }

    long bytes() {
        return (long) corrections.length * Long.BYTES;
    }

    private long[] corrections() {
        if (corrections.length == 0) {
            corrections = new long[capacity];
        }
        return corrections;
    }
}
