package org.legacyfmt.exec.accumulate;

import com.google.common.primitives.Longs;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;

/** MIN or MAX of a sliding frame. The queue holds the values that no later one beats, so the best is at its head. */
final class MonotonicQueue implements SlidingState {
    /** A longer queue comes of a wide frame over sorted values, which a segment tree serves in less memory. */
    private static final int MAX_LENGTH = 1 << 16;

    private final boolean isDouble;
    private final long flip;
    private final boolean shrinks;
    private final long[] results = new long[Batch.MAX_ROWS];
    /** A ring whose length is a power of two. */
    private long[] words = new long[16];

    private int head;
    private int size;

    MonotonicQueue(boolean isDouble, boolean greatest, boolean shrinks) {
        this.isDouble = isDouble;
        this.flip = greatest ? -1 : 0;
        this.shrinks = shrinks;
    }

    @Override
    public boolean add(FlatVector[] arguments, int row) {
        if (!OrderedWords.fit(arguments[0]) || size == MAX_LENGTH) {
            return false;
        }
        long word = OrderedWords.of(arguments[0], row) ^ flip;
        while (size > 0 && words[(head + size - 1) & (words.length - 1)] > word) {
            size--;
        }
        if (size == words.length) {
            words = Longs.concat(words, words);
        }
        if (shrinks || size == 0) {
            words[(head + size++) & (words.length - 1)] = word;
        }
        return true;
    }

    @Override
    public boolean remove(FlatVector[] arguments, int row) {
        if (words[head] == (OrderedWords.of(arguments[0], row) ^ flip)) {
            head = (head + 1) & (words.length - 1);
            size--;
        }
        return true;
    }

    @Override
    public void clear() {
        size = 0;
    }

    @Override
    public void emit(int index, long rows) {
        results[index] = words[head] ^ flip;
    }

    @Override
    public FlatVector results(long[] rows) {
        return OrderedWords.toVector(isDouble, results, Accumulator.empty(rows), rows.length);
    }
}
