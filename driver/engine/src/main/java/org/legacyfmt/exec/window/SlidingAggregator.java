package org.legacyfmt.exec.window;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.SlidingState;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;

/** An aggregate over growing or sliding frames, in constant time for each row: rows enter one state, and leave it. */
final class SlidingAggregator implements WindowFunction {
    private static final int ROWS_PER_CHECK = 1 << 16;

    /**
     * A state, and the rows that it is given.
     *
     * @param columns the state's arguments among the columns of {@code source}
     * @param places where in {@code source} a row that counts has them
     * @param distinct null unless each key must count once
     */
    record Input(
            SlidingState state,
            PartitionedRows source,
            List<Integer> columns,
            IntUnaryOperator places,
            @Nullable DistinctEdges distinct) {}

    private final SlidingState state;
    private final IntUnaryOperator places;
    private final @Nullable DistinctEdges distinct;
    private final CountedRows counted;
    private final FrameCursor frames;
    private final PartitionedRows rows;
    private final PageCursor entering;
    private final PageCursor leaving;
    private final Supplier<WindowFunction> newFallback;
    private @Nullable WindowFunction fallback;
    /** The state holds the rows that count from {@code low} up to {@code high}, and there are {@code size} of them. */
    private int low;

    private int high;
    private long size;

    /** @param newFallback takes over if the state meets a value that it cannot handle exactly */
    SlidingAggregator(
            Input input,
            CountedRows counted,
            FrameCursor frames,
            PartitionedRows rows,
            Supplier<WindowFunction> newFallback) {
        this.state = input.state();
        this.places = input.places();
        this.distinct = input.distinct();
        this.counted = counted;
        this.frames = frames;
        this.rows = rows;
        this.entering = input.source().cursor(input.columns());
        this.leaving = input.source().cursor(input.columns());
        this.newFallback = newFallback;
    }

    @Override
    public Vector evaluate(int first, int count) {
        long[] sizes = new long[count];
        for (int i = 0; i < count && fallback == null; i++) {
            frames.moveTo(first + i);
            if (slideTo(frames.start(0), frames.end(0))) {
                sizes[i] = size;
                state.emit(i, size);
            } else {
                fallback = newFallback.get();
            }
        }

        return fallback == null ? state.results(sizes) : fallback.evaluate(first, count);
    }

    private boolean slideTo(int start, int end) {
        if (start >= high || start < low || end < high) {
            state.clear();
            low = start;
            high = start;
            size = 0;
        }
        for (; low < start; low++) {
            if (counted.contains(low) && (distinct == null || distinct.isLastBefore(high, low))) {
                size--;
                if (!state.remove(leaving.columns(), leaving.seek(places.applyAsInt(low)))) {
                    return false;
                }
            }
        }
        for (; high < end; high++) {
            if (high % ROWS_PER_CHECK == 0) {
                rows.scope().check();
            }
            if (counted.contains(high) && (distinct == null || distinct.isFirstFrom(low, high))) {
                size++;
                if (!state.add(entering.columns(), entering.seek(places.applyAsInt(high)))) {
                    return false;
                }
            }
        }
        return true;
    }
}
