package org.legacyfmt.exec.window;

import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.LazyBatch;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.WindowCall;

/** Sorted rows with the results of the calls, which are computed only if they are asked for. */
final class WindowResults extends LazyBatch implements Batches {
    private static final int MIN_CONCATENATIONS_PER_BATCH = 16;

    private final Plan.Window plan;
    private final PartitionedRows rows;
    private final Map<WindowCall, WindowFunction> functions = new HashMap<>();
    private final int maxRows;
    private final int end;
    private Batch input = Columns.NO_ROWS;
    private int first;

    /** Gives the rows from {@code from} up to {@code to}. */
    WindowResults(Plan.Window plan, PartitionedRows rows, int from, int to) {
        super(plan.types().size());
        this.first = from;
        this.end = to;
        this.plan = plan;
        this.rows = rows;
        this.maxRows = plan.calls().stream()
                .mapToInt(WindowResults::rowsPerBatch)
                .min()
                .orElse(Batch.MAX_ROWS);
    }

    @Override
    public @Nullable Batch next() {
        first += input.size();
        input = first == end
                ? Columns.NO_ROWS
                : rows.batch(first, Ints.min(maxRows, end - first, rows.batchSize(first)));
        return input.size() == 0 ? null : reset(input.size());
    }

    @Override
    protected Vector load(int index) {
        int width = rows.types().size();
        if (index < width) {
            return input.column(index);
        }
        WindowCall call = plan.calls().get(index - width);
        int firstAlike = width + plan.calls().indexOf(call);
        return firstAlike < index
                ? column(firstAlike)
                : functions.computeIfAbsent(call, this::newFunction).evaluate(first, size());
    }

    /** A concatenation is as long as its frame, in each row, so a batch has about as many values as any other. */
    private static int rowsPerBatch(WindowCall call) {
        return call instanceof WindowCall.Aggregated frames && CallNeeds.isConcatenation(frames.call())
                ? (int) Math.max(
                        MIN_CONCATENATIONS_PER_BATCH,
                        Batch.MAX_ROWS / frames.frame().maxRows())
                : Batch.MAX_ROWS;
    }

    private WindowFunction newFunction(WindowCall call) {
        if (call instanceof WindowCall.Rank rank) {
            return new Ranking(rank, rows);
        }
        if (call instanceof WindowCall.Tile tile) {
            return new Ntile(tile, rows);
        }
        if (call instanceof WindowCall.Ema ema) {
            return new ExponentialAverage(ema, rows);
        }
        if (call instanceof WindowCall.Shift shift) {
            return new LeadLag(shift, rows);
        }
        if (call instanceof WindowCall.Nth nth) {
            return new NthValue(nth, new FrameCursor(nth.frame(), plan, rows), rows);
        }
        return FrameAggregators.of((WindowCall.Aggregated) call, plan, rows);
    }
}
