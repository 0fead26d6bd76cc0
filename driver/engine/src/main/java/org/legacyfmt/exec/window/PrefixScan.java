package org.legacyfmt.exec.window;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.Accumulators;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.plan.AggregateCall;

/**
 * An aggregate over frames that start with their partition, in constant time for each row. The rows that a frame adds to the
 * one before are a group, and a Brent-Kung scan merges into each group all those before it, many pairs at a time.
 */
final class PrefixScan implements WindowFunction {
    private final List<AggregateCall> calls;
    private final CountedRows counted;
    private final FrameCursor frames;
    private final PartitionedRows rows;
    private final List<DataType> types;
    private final PendingPairs additions;
    private final int[] groupOfRow = new int[Batch.MAX_ROWS];

    /** For each group, the first one whose rows its frame holds. */
    private final int[] firstGroups = new int[Batch.MAX_ROWS];

    private final int[] sources = new int[Batch.MAX_ROWS];
    private final int[] targets = new int[Batch.MAX_ROWS];
    private Accumulators groups;

    /** The state of the last frame, which holds the rows from {@code low} up to {@code high}. */
    private List<FlatVector> carried = List.of();

    private int low = -1;
    private int high;

    PrefixScan(AggregateCall call, CountedRows counted, FrameCursor frames, PartitionedRows rows) {
        this.calls = List.of(call);
        this.counted = counted;
        this.frames = frames;
        this.rows = rows;
        this.types = NumberedBatch.types(rows.types());
        this.groups = new Accumulators(calls, types);
        FrameRows picked = new FrameRows(rows);
        this.additions =
                new PendingPairs(rows.scope(), (ids, added, count) -> groups.add(picked.of(added, count), ids));
    }

    @Override
    public Vector evaluate(int first, int count) {
        groups = new Accumulators(calls, types);
        groups.ensure(count);
        int group = -1;
        for (int i = 0; i < count; i++) {
            if (frames.moveTo(first + i) || i == 0) {
                advance(++group);
            }
            groupOfRow[i] = group;
        }
        additions.flush();
        scan(group + 1);
        rows.borrow(groups.bytes());
        carried = groups.states(new int[] {group}, 1);
        return groups.results(0, groupOfRow, count);
    }

    /** A frame that does not hold all of the one before starts afresh. */
    private void advance(int group) {
        if (frames.start(0) != low || frames.end(0) < high) {
            low = frames.start(0);
            high = low;
            firstGroups[group] = group;
        } else if (group == 0) {
            groups.merge(new int[1], carried.iterator(), 1);
        } else {
            firstGroups[group] = firstGroups[group - 1];
        }
        for (; high < frames.end(0); high++) {
            if (counted.contains(high)) {
                additions.add(group, high);
            }
        }
    }

    private void scan(int count) {
        int distance = 1;
        for (; 2 * distance <= count; distance *= 2) {
            mergeAt(2 * distance - 1, distance, count);
        }
        for (; distance > 0; distance /= 2) {
            mergeAt(3 * distance - 1, distance, count);
        }
    }

    /** Every second group at a distance takes in the state of the one before it. */
    private void mergeAt(int firstTarget, int distance, int count) {
        int pairs = 0;
        for (int target = firstTarget; target < count; target += 2 * distance) {
            sources[pairs] = target - distance;
            targets[pairs] = target;
            pairs += firstGroups[target] <= target - distance ? 1 : 0;
        }
        if (pairs > 0) {
            groups.merge(targets, groups.states(sources, pairs).iterator(), pairs);
        }
    }
}
