package org.legacyfmt.exec.window;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.LazyBatch;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.WindowCall;

/** The rows of a chunk with the results of the calls, which are computed only if they are asked for. */
final class ChunkResults extends LazyBatch implements Batches {
    private final Plan.Window plan;
    private final Chunk chunk;
    private final int inputWidth;
    private final Map<WindowCall, WindowFunction> functions = new HashMap<>();
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final int rowsPerBatch;
    private int next;

    ChunkResults(Plan.Window plan, Chunk chunk) {
        super(plan.types().size());
        this.plan = plan;
        this.chunk = chunk;
        this.inputWidth = chunk.types().size() - 1;
        // A concatenation over a frame can be as long as the partition, in each row.
        boolean concatenates = plan.calls().stream()
                .anyMatch(call ->
                        call instanceof WindowCall.Aggregated frames && CallNeeds.isConcatenation(frames.call()));
        this.rowsPerBatch = concatenates ? Math.min(16, chunk.rowsPerBatch()) : chunk.rowsPerBatch();
    }

    @Override
    public @Nullable Batch next() {
        int count = Math.min(rowsPerBatch, chunk.size() - next);
        Columns.sequence(rows, next, count);
        next += count;
        return count == 0 ? null : reset(count);
    }

    @Override
    public void close() {
        chunk.release();
    }

    @Override
    protected Vector load(int index) {
        if (index < inputWidth) {
            return gather(index, chunk.columns()[index], rows);
        }
        return functions
                .computeIfAbsent(plan.calls().get(index - inputWidth), this::newFunction)
                .evaluate(rows[0], size());
    }

    private WindowFunction newFunction(WindowCall call) {
        if (call instanceof WindowCall.Rank rank) {
            return new Ranking(rank, chunk);
        }
        if (call instanceof WindowCall.Tile tile) {
            return new Tiling(tile, chunk);
        }
        if (call instanceof WindowCall.Ema ema) {
            return new ExponentialAverage(ema, chunk);
        }
        if (call instanceof WindowCall.Shift shift) {
            return new Shifting(shift, chunk);
        }
        if (call instanceof WindowCall.Nth nth) {
            return new NthValue(nth, new Frames(nth.frame(), plan, chunk), chunk);
        }
        WindowCall.Aggregated aggregated = (WindowCall.Aggregated) call;
        Frames frames = new Frames(aggregated.frame(), plan, chunk);
        return FrameTree.computes(aggregated)
                ? new FrameTree(aggregated.call(), frames, chunk)
                : new FrameByFrame(aggregated.call(), frames, chunk);
    }
}
