package org.legacyfmt.exec.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.Accumulators;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.plan.AggregateCall;

/**
 * An aggregate over any frames in logarithmic time each. A node holds the state of four nodes of the level below, and the
 * lowest level is the rows. Levels are built when a frame is first wide enough to use them.
 */
final class SegmentTree implements WindowFunction {
    private static final int FAN_OUT = 4;
    private static final int MEMORY_LIMIT_PER_NODE = 1024;

    private final List<AggregateCall> calls;
    private final CountedRows counted;
    private final FrameCursor frames;
    private final PartitionedRows rows;
    private final List<DataType> types;
    private final FrameRows leaves;
    /** More than four where the nodes of a large partition would not fit in memory. */
    private final int rowsPerNode;

    private final List<Accumulators> nodes = new ArrayList<>();
    private final List<PendingPairs> pending = new ArrayList<>();
    private final int[] groups = new int[Batch.MAX_ROWS];
    private Accumulators results;
    private int topSize;

    SegmentTree(AggregateCall call, CountedRows counted, FrameCursor frames, PartitionedRows rows) {
        this.calls = List.of(call);
        this.counted = counted;
        this.frames = frames;
        this.rows = rows;
        this.types = NumberedBatch.types(rows.types());
        this.leaves = new FrameRows(rows);
        long maxNodes = Math.max(
                Batch.MAX_ROWS, rows.scope().memoryLimit() / rows.scope().threads() / MEMORY_LIMIT_PER_NODE);
        this.rowsPerNode = (int) Math.max(FAN_OUT, rows.size() / maxNodes);
        this.topSize = rows.size();
        this.results = new Accumulators(calls, types);
        pending.add(from(0, () -> results));
    }

    @Override
    public Vector evaluate(int first, int count) {
        results = new Accumulators(calls, types);
        results.ensure(count);
        int group = -1;
        for (int i = 0; i < count; i++) {
            if (frames.moveTo(first + i) || i == 0) {
                group++;
                for (int piece = 0; piece < FrameCursor.PIECES; piece++) {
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
            int fanOut = fanOut(level);
            boolean climbs = high - low > 4 * fanOut;
            while (low < high && (!climbs || low % fanOut != 0)) {
                add(pairs, level, group, low++);
            }
            while (low < high && high % fanOut != 0) {
                add(pairs, level, group, --high);
            }
            low /= fanOut;
            high /= fanOut;
        }
    }

    private int fanOut(int level) {
        return level == 0 ? rowsPerNode : FAN_OUT;
    }

    private void add(PendingPairs pairs, int level, int group, int node) {
        if (level > 0 || counted.contains(node)) {
            pairs.add(group, node);
        }
    }

    private void addLevel() {
        int below = nodes.size();
        int fanOut = fanOut(below);
        topSize /= fanOut;
        Accumulators level = new Accumulators(calls, types);
        level.ensure(topSize);
        PendingPairs children = from(below, () -> level);
        for (int child = 0; child < topSize * fanOut; child++) {
            add(children, below, child / fanOut, child);
        }
        children.flush();
        rows.reserve(level.bytes());
        nodes.add(level);
        pending.add(from(below + 1, () -> results));
    }

    private PendingPairs from(int level, Supplier<Accumulators> target) {
        return new PendingPairs(rows.scope(), (targets, sources, count) -> {
            if (level == 0) {
                target.get().add(leaves.of(sources, count), targets);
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
