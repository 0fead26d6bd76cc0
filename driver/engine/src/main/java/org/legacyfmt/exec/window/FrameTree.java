package org.legacyfmt.exec.window;

import com.google.common.math.IntMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.Accumulators;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.PickedBatch;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.WindowCall;

/**
 * An aggregate over any frames in logarithmic time each, by a segment tree: a node holds the state of four nodes of the
 * level below, and the lowest level is the rows. Levels are built when a frame is first wide enough to use them.
 */
final class FrameTree implements WindowFunction {
    private static final int FAN_OUT = 4;

    private final List<AggregateCall> calls;
    private final Frames frames;
    private final Chunk chunk;
    private final List<DataType> types;
    private final PickedBatch rows;
    private final List<Accumulators> nodes = new ArrayList<>();
    private final List<PendingPairs> pending = new ArrayList<>();
    private final int[] groups = new int[Batch.MAX_ROWS];
    private Accumulators results;

    FrameTree(AggregateCall call, Frames frames, Chunk chunk) {
        this.frames = frames;
        this.chunk = chunk;
        List<FlatVector> columns = new ArrayList<>(Arrays.asList(chunk.columns()));
        this.types = new ArrayList<>(chunk.types());
        if (call.distinctKeys().isEmpty()) {
            this.calls = List.of(call);
        } else {
            // Frames start with the partition, so DISTINCT is a filter that passes each key's first row in it.
            int flag = columns.size() - 1;
            columns.add(flag, new DistinctRows(call, chunk).firstInPartition());
            types.add(flag, DataType.BOOLEAN);
            this.calls = List.of(
                    new AggregateCall(call.function(), call.type(), call.arguments(), flag, List.of(), call.order()));
        }
        this.rows = new PickedBatch(columns.toArray(FlatVector[]::new));
        this.results = new Accumulators(calls, types);
        pending.add(from(0, () -> results));
    }

    static boolean computes(WindowCall.Aggregated aggregated) {
        AggregateCall call = aggregated.call();
        Frame frame = aggregated.frame();
        return !CallNeeds.isPercentile(call)
                && !CallNeeds.isConcatenation(call)
                && (call.distinctKeys().isEmpty()
                        || (frame.start() == Frame.Edge.UNBOUNDED && frame.exclusion() == Frame.Exclusion.NONE));
    }

    @Override
    public Vector evaluate(int first, int count) {
        results = new Accumulators(calls, types);
        results.ensure(count);
        int group = -1;
        for (int i = 0; i < count; i++) {
            if (frames.moveTo(first + i) || i == 0) {
                group++;
                for (int piece = 0; piece < Frames.PIECES; piece++) {
                    cover(group, frames.start(piece), frames.end(piece));
                }
            }
            groups[i] = group;
        }
        pending.forEach(PendingPairs::flush);
        return results.results(0, groups, count);
    }

    /** Adds the nodes that together hold exactly the rows of a range. */
    private void cover(int group, int start, int end) {
        int low = start;
        int high = end;
        for (int level = 0; low < high; level++) {
            if (level == pending.size()) {
                addLevel();
            }
            PendingPairs pairs = pending.get(level);
            boolean climbs = high - low > 4 * FAN_OUT;
            while (low < high && (!climbs || low % FAN_OUT != 0)) {
                pairs.add(group, low++);
            }
            while (low < high && high % FAN_OUT != 0) {
                pairs.add(group, --high);
            }
            low /= FAN_OUT;
            high /= FAN_OUT;
        }
    }

    private void addLevel() {
        int below = nodes.size();
        int size = chunk.size() / IntMath.pow(FAN_OUT, below + 1);
        Accumulators level = new Accumulators(calls, types);
        level.ensure(size);
        PendingPairs children = from(below, () -> level);
        for (int child = 0; child < size * FAN_OUT; child++) {
            children.add(child / FAN_OUT, child);
        }
        children.flush();
        chunk.reserve(level.bytes());
        nodes.add(level);
        pending.add(from(below + 1, () -> results));
    }

    private PendingPairs from(int level, Supplier<Accumulators> target) {
        return new PendingPairs(chunk.cancellation(), (targets, sources, count) -> {
            if (level == 0) {
                target.get().add(rows.of(sources, count), targets);
            } else {
                target.get()
                        .merge(
                                targets,
                                nodes.get(level - 1).states(sources, count).iterator(),
                                count);
            }
        });
    }
}
