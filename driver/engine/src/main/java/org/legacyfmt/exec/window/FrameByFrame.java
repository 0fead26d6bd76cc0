package org.legacyfmt.exec.window;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.exec.accumulate.Accumulators;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.PickedBatch;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.plan.AggregateCall;

/** The aggregates whose states cannot be combined freely, computed from all the rows of each different frame. */
final class FrameByFrame implements WindowFunction {
    private final AggregateCall call;
    private final AggregateCall plain;
    private final Frames frames;
    private final Chunk chunk;
    private final DistinctRows distinct;
    private final RowSorter sorter;
    private final PickedBatch picked;
    private final int[] members;

    /** The result for the frame of the row before, which a whole partition may share. */
    private @Nullable FlatVector last;

    FrameByFrame(AggregateCall call, Frames frames, Chunk chunk) {
        this.call = call;
        this.plain = CallNeeds.plain(call);
        this.frames = frames;
        this.chunk = chunk;
        this.distinct = new DistinctRows(call, chunk);
        this.sorter = new RowSorter(CallNeeds.sequence(call), chunk.cancellation());
        this.picked = new PickedBatch(chunk.columns());
        chunk.reserve((long) chunk.size() * RowSorter.BYTES_PER_ROW);
        this.members = new int[chunk.size()];
    }

    @Override
    public Vector evaluate(int first, int count) {
        VectorBuilder results = new VectorBuilder(call.type(), count);
        for (int row = first; row < first + count; row++) {
            if (frames.moveTo(row) || last == null) {
                last = compute(collect());
            }
            results.appendRow(last, 0);
            chunk.borrow(results.textBytes());
        }
        return results.build();
    }

    /** Puts the frame's rows that count in {@link #members}, in the order that the call needs. */
    private int collect() {
        chunk.cancellation().check();
        distinct.startStretch();
        int count = 0;
        for (int piece = 0; piece < Frames.PIECES; piece++) {
            for (int row = frames.start(piece); row < frames.end(piece); row++) {
                if (distinct.counts(row)) {
                    members[count++] = row;
                }
            }
        }
        sorter.sort(chunk.columns(), members, 0, count, count);
        return count;
    }

    private FlatVector compute(int count) {
        if (CallNeeds.isPercentile(call)) {
            return chunk.columns()[call.arguments().get(0)].take(new int[] {count == 0 ? -1 : percentile(count)}, 1);
        }
        Accumulators result = new Accumulators(List.of(plain), chunk.types());
        result.ensure(1);
        for (int from = 0; from < count; from += Batch.MAX_ROWS) {
            int[] rows = Arrays.copyOfRange(members, from, Math.min(count, from + Batch.MAX_ROWS));
            result.add(picked.of(rows, rows.length), new int[rows.length]);
            chunk.borrow(result.bytes());
            chunk.cancellation().check();
        }
        return result.results(0, new int[1], 1);
    }

    private int percentile(int count) {
        double fraction = ((DoubleVector) chunk.columns()[call.arguments().get(1)]).values()[members[0]];
        return members[(int) CallNeeds.percentileIndex(call, fraction, count)];
    }
}
