package org.legacyfmt.exec.window;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.SlidingState;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.plan.AggregateCall;

/** An aggregate over growing or sliding frames, in constant time for each row: rows enter one state, and leave it. */
final class SlidingAggregator implements WindowFunction {
    private static final int ROWS_PER_CHECK = 1 << 16;

    private final SlidingState state;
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
            AggregateCall call,
            SlidingState state,
            CountedRows counted,
            FrameCursor frames,
            PartitionedRows rows,
            Supplier<WindowFunction> newFallback) {
        this.state = state;
        this.counted = counted;
        this.frames = frames;
        this.rows = rows;
        this.entering = rows.cursor(call.arguments());
        this.leaving = rows.cursor(call.arguments());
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
            if (counted.contains(low)) {
                size--;
                if (!state.remove(leaving.columns(), leaving.seek(low))) {
                    return false;
                }
            }
        }
        for (; high < end; high++) {
            if (high % ROWS_PER_CHECK == 0) {
                rows.scope().check();
            }
            if (counted.contains(high)) {
                size++;
                if (!state.add(entering.columns(), entering.seek(high))) {
                    return false;
                }
            }
        }
        return true;
    }
}
