package org.legacyfmt.exec.sort;

import com.google.common.primitives.Ints;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Hashes;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.plan.SortKey;

/**
 * Sorts row numbers, stably. It turns one key at a time into normalised keys, longs that sort alike, sorts those by radix, and goes on
 * to the next key, or the next bytes of a text, only among rows that tie.
 */
public final class RowSorter {
    /** The row numbers, the longs, and a second copy of each. */
    public static final int BYTES_PER_ROW = 24;

    private static final int FEW = 8;
    private static final int TEXT_BYTES_PER_WORD = 7;
    private static final int MAX_TEXT_DEPTH = 40 * TEXT_BYTES_PER_WORD;

    private final SortKey[] keys;
    private final RowOrder order;
    private final Cancellation cancellation;
    private final RadixSort radix;
    private FlatVector[] columns = {};
    private int[] rows = {};
    private long[] words = {};
    private int limit;

    public RowSorter(List<SortKey> keys, Cancellation cancellation) {
        this.keys = keys.toArray(SortKey[]::new);
        this.order = new RowOrder(keys);
        this.cancellation = cancellation;
        this.radix = new RadixSort(cancellation);
    }

    /** All the rows of some columns, of which at least the first {@code wanted} are in order. */
    public int[] sortAll(FlatVector[] source, int count, int wanted) {
        int[] all = Columns.sequence(new int[count], 0, count);
        sort(source, all, 0, count, wanted);
        return all;
    }

    /** Sorts {@code selected[from]} up to {@code selected[to]}, at least as far as index {@code wanted}. */
    public void sort(FlatVector[] source, int[] selected, int from, int to, int wanted) {
        radix.count(to - from);
        columns = source;
        rows = selected;
        limit = wanted;
        if (words.length < to) {
            words = new long[selected.length];
        }
        sortByKey(from, to, 0);
    }

    private void sortByKey(int from, int to, int key) {
        if (to - from < 2 || from >= limit || key == keys.length) {
            return;
        }
        FlatVector column = columns[keys[key].column()];
        if (!column.mayHaveNulls()) {
            sortValues(from, to, key, 0);
            return;
        }
        if (to - from <= FEW) {
            insertionSort(from, to, key);
            return;
        }
        boolean nullsFirst = keys[key].nullsFirst();
        int middle = from + fillNullWords(column, from, to, nullsFirst);
        InliningBarrier.run(() -> radix.sort(words, rows, from, to, to));
        sortByKey(nullsFirst ? from : middle, nullsFirst ? middle : to, key + 1);
        sortValues(nullsFirst ? middle : from, nullsFirst ? to : middle, key, 0);
    }

    /** Sorts rows that are not NULL in a key, and whose texts agree in the first {@code depth} bytes. */
    private void sortValues(int from, int to, int key, int depth) {
        FlatVector column = columns[keys[key].column()];
        if (to - from < 2 || from >= limit) {
            return;
        }
        if (column instanceof ObjectVector || depth > MAX_TEXT_DEPTH) {
            Ints.asList(rows).subList(from, to).sort((left, right) -> {
                cancellation.check();
                return order.compareFrom(key, columns, left, columns, right);
            });
            return;
        }
        long flip = keys[key].descending() ? -1 : 0;
        if (to - from <= RadixSort.FEW) {
            fillWords(column, from, to, depth, flip);
            RadixSort.insertionSort(words, rows, from, to);
        } else {
            InliningBarrier.run(() -> fillWords(column, from, to, depth, flip));
            InliningBarrier.run(() -> radix.sort(words, rows, from, to, limit));
        }
        if (key + 1 == keys.length && !(column instanceof BytesVector)) {
            return;
        }
        for (int start = from, end; start < Math.min(to, limit); start = end) {
            long word = words[start];
            end = start + 1;
            while (end < to && words[end] == word) {
                end++;
            }
            if (end - start == 1) {
                continue;
            }
            radix.count(end - start);
            if (column instanceof BytesVector && ((word ^ flip) & 0xFF) > TEXT_BYTES_PER_WORD) {
                sortValues(start, end, key, depth + TEXT_BYTES_PER_WORD);
            } else {
                sortByKey(start, end, key + 1);
            }
        }
    }

    /** Gives 0 to the rows that come first and 1 to the others, and returns how many come first. */
    private int fillNullWords(FlatVector column, int from, int to, boolean nullsFirst) {
        int early = 0;
        for (int i = from; i < to; i++) {
            boolean isEarly = column.isNull(rows[i]) == nullsFirst;
            words[i] = isEarly ? 0 : 1;
            early += isEarly ? 1 : 0;
        }
        return early;
    }

    private void fillWords(FlatVector column, int from, int to, int depth, long flip) {
        if (column instanceof LongVector longs) {
            long[] values = longs.values();
            for (int i = from; i < to; i++) {
                words[i] = values[rows[i]] ^ flip;
            }
        } else if (column instanceof DoubleVector doubles) {
            double[] values = doubles.values();
            for (int i = from; i < to; i++) {
                words[i] = VectorOrder.word(values[rows[i]]) ^ flip;
            }
        } else {
            for (int i = from; i < to; i++) {
                words[i] = textWord((BytesVector) column, rows[i], depth) ^ flip;
            }
        }
    }

    /** Seven bytes, padded with zeros, and then how many there were; 8 if more follow. */
    static long textWord(BytesVector text, int row, int depth) {
        int start = text.starts()[row] + depth;
        int length = text.ends()[row] - start;
        long bytes = Long.reverseBytes(Hashes.word(text.data(), start, Math.min(length, TEXT_BYTES_PER_WORD)));
        return (bytes | Math.min(length, TEXT_BYTES_PER_WORD + 1)) ^ Long.MIN_VALUE;
    }

    private void insertionSort(int from, int to, int key) {
        for (int i = from + 1; i < to; i++) {
            int row = rows[i];
            int at = i;
            for (; at > from && order.compareFrom(key, columns, rows[at - 1], columns, row) > 0; at--) {
                rows[at] = rows[at - 1];
            }
            rows[at] = row;
        }
    }
}
