package org.legacyfmt.exec.accumulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.plan.AggregateCall;

/**
 * A percentile of a sliding frame, from its values kept in order. They lie in sorted blocks of bounded length, so that a
 * value enters or leaves a wide frame by moving few others.
 */
final class SlidingPercentile implements SlidingState {
    private static final int BLOCK = 1024;
    /** Wider frames are left to a method that can spill. */
    private static final int MAX_BLOCKS = 96;

    private final AggregateCall call;
    private final boolean isDouble;
    private final long[] results = new long[Batch.MAX_ROWS];
    private final List<Block> blocks = new ArrayList<>(List.of(new Block()));
    private double fraction;
    /** The block that gave the last result, and how many values come before it. The next result is seldom far. */
    private int current;

    private long valuesBefore;

    private static final class Block {
        final long[] words = new long[BLOCK];
        int size;
    }

    SlidingPercentile(AggregateCall call, boolean isDouble) {
        this.call = call;
        this.isDouble = isDouble;
    }

    @Override
    public boolean add(FlatVector[] arguments, int row) {
        if (!OrderedWords.fit(arguments[0]) || blocks.size() == MAX_BLOCKS) {
            return false;
        }
        fraction = ((DoubleVector) arguments[1]).values()[row];
        long word = OrderedWords.of(arguments[0], row);
        int index = blockOf(word);
        Block block = blocks.get(index);
        int found = Arrays.binarySearch(block.words, 0, block.size, word);
        int at = found < 0 ? -found - 1 : found;
        System.arraycopy(block.words, at, block.words, at + 1, block.size++ - at);
        block.words[at] = word;
        valuesBefore += index < current ? 1 : 0;
        if (block.size == BLOCK) {
            Block upper = new Block();
            block.size = BLOCK / 2;
            upper.size = BLOCK / 2;
            System.arraycopy(block.words, block.size, upper.words, 0, upper.size);
            blocks.add(index + 1, upper);
            current += index < current ? 1 : 0;
        }
        return true;
    }

    @Override
    public boolean remove(FlatVector[] arguments, int row) {
        long word = OrderedWords.of(arguments[0], row);
        int index = blockOf(word);
        Block block = blocks.get(index);
        int at = Arrays.binarySearch(block.words, 0, block.size, word);
        System.arraycopy(block.words, at + 1, block.words, at, --block.size - at);
        valuesBefore -= index < current ? 1 : 0;
        if (block.size == 0 && blocks.size() > 1) {
            blocks.remove(index);
            current -= index < current ? 1 : 0;
        }
        return true;
    }

    @Override
    public void clear() {
        blocks.subList(1, blocks.size()).clear();
        blocks.get(0).size = 0;
        current = 0;
        valuesBefore = 0;
    }

    @Override
    public void emit(int index, long rows) {
        if (rows == 0) {
            return;
        }
        long wanted = CallNeeds.percentileIndex(call, fraction, rows);
        while (wanted < valuesBefore) {
            valuesBefore -= blocks.get(--current).size;
        }
        while (wanted >= valuesBefore + blocks.get(current).size) {
            valuesBefore += blocks.get(current++).size;
        }
        results[index] = blocks.get(current).words[(int) (wanted - valuesBefore)];
    }

    @Override
    public FlatVector results(long[] rows) {
        return OrderedWords.toVector(isDouble, results, Accumulator.empty(rows), rows.length);
    }

    /** The first block whose last value is not less than a word, or else the last block. */
    private int blockOf(long word) {
        int low = 0;
        for (int high = blocks.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            Block block = blocks.get(middle);
            if (block.words[block.size - 1] < word) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
