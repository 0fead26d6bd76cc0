package org.legacyfmt.exec.window;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.accumulate.RowFilter;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.exec.store.ColumnStore;

/** The rows that count for a call, as a bitmap with rank and select. */
final class CountedRows {
    private static final CountedRows ALL = new CountedRows(new long[0]);

    /** Empty if all rows count. */
    private final long[] words;
    /** How many rows count before each word. */
    private final int[] ranks;

    private CountedRows(long[] words) {
        this.words = words;
        this.ranks = new int[words.length];
        for (int word = 1; word < words.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(words[word - 1]);
        }
    }

    /** All rows, or for IGNORE NULLS those that have a value. */
    static CountedRows of(PartitionedRows rows, int column, boolean ignoresNulls) {
        return of(rows, new RowFilter(null, ignoresNulls ? List.of(column) : List.of()), List.of());
    }

    /** The rows that pass a filter. With distinct keys, only the first row that has them in each partition. */
    static CountedRows of(PartitionedRows rows, RowFilter filter, List<Integer> distinctKeys) {
        if (filter.condition() == null && filter.notNull().isEmpty() && distinctKeys.isEmpty()) {
            return ALL;
        }
        rows.reserve(rows.size() / 4);
        BitSet counted = new BitSet();
        FirstAppearances distinct = distinctKeys.isEmpty() ? null : new FirstAppearances(rows, distinctKeys);
        int[] passing = new int[Batch.MAX_ROWS];
        for (int first = 0, size; first < rows.size(); first += size) {
            size = rows.batchSize(first);
            Batch batch = rows.batch(first, size);
            int count = filter.select(batch, passing);
            if (distinct != null) {
                distinct.mark(
                        batch, first, count == size ? Columns.sequence(passing, 0, size) : passing, count, counted);
            } else if (count == size) {
                counted.set(first, first + size);
            } else {
                for (int i = 0; i < count; i++) {
                    counted.set(first + passing[i]);
                }
            }
        }
        return counted.nextClearBit(0) == rows.size()
                ? ALL
                : new CountedRows(Arrays.copyOf(counted.toLongArray(), rows.size() / Long.SIZE + 1));
    }

    boolean contains(int row) {
        return words.length == 0 || (words[row / Long.SIZE] >>> row & 1) != 0;
    }

    /** How many of them come before a row. */
    int before(int row) {
        return words.length == 0
                ? row
                : ranks[row / Long.SIZE] + Long.bitCount(words[row / Long.SIZE] & ((1L << row) - 1));
    }

    /** The row that has so many of them before it. */
    int row(int number) {
        if (words.length == 0) {
            return number;
        }
        int word = 0;
        for (int high = words.length - 1; word < high; ) {
            int middle = (word + high + 1) >>> 1;
            if (ranks[middle] <= number) {
                word = middle;
            } else {
                high = middle - 1;
            }
        }
        long bits = words[word];
        for (int skipped = ranks[word]; skipped < number; skipped++) {
            bits &= bits - 1;
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
    }

    /** Finds the first row with each key in each partition. */
    private static final class FirstAppearances {
        private final PartitionedRows rows;
        private final List<Integer> keys;
        private final RowSpans partitions;
        private final KeyTable table;
        /** For each key, one more than the number of the last partition that had it. */
        private int[] seenIn = {};

        FirstAppearances(PartitionedRows rows, List<Integer> keys) {
            this.rows = rows;
            this.keys = keys;
            this.partitions = rows.partitions();
            this.table = new KeyTable(Columns.pick(rows.types(), keys), rows.scope());
        }

        void mark(Batch batch, int first, int[] passing, int count, BitSet marks) {
            int[] ids = table.add(Columns.view(batch, keys), batch.size());
            if (seenIn.length < table.size()) {
                seenIn = Arrays.copyOf(seenIn, ColumnStore.grown(seenIn.length, table.size()));
            }
            rows.borrow(table.bytes() + (long) seenIn.length * Integer.BYTES);
            for (int i = 0; i < count; i++) {
                partitions.moveTo(first + passing[i]);
                if (seenIn[ids[passing[i]]] <= partitions.number()) {
                    seenIn[ids[passing[i]]] = partitions.number() + 1;
                    marks.set(first + passing[i]);
                }
            }
        }
    }
}
