package org.legacyfmt.exec.window;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.exec.accumulate.Accumulators;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.SortKey;

/** The aggregates whose states cannot be combined freely, computed from all the rows of each different frame. */
final class NaiveAggregator implements WindowFunction {
    private final AggregateCall call;
    private final List<SortKey> distinctKeys;
    private final CountedRows counted;
    private final FrameCursor frames;
    private final PartitionedRows rows;
    private final FrameRows picked;
    /** The result for the last frame of the batch before, which a whole partition may share. */
    private @Nullable FlatVector last;

    NaiveAggregator(
            AggregateCall call,
            List<Integer> distinctKeys,
            CountedRows counted,
            FrameCursor frames,
            PartitionedRows rows) {
        this.call = call;
        this.distinctKeys = RowOrder.ascending(distinctKeys);
        this.counted = counted;
        this.frames = frames;
        this.rows = rows;
        this.picked = new FrameRows(rows);
    }

    @Override
    public Vector evaluate(int first, int count) {
        Results results = CallNeeds.isPercentile(call) || call.function() == AggregateFunction.MODE
                ? new Picked(count)
                : new Accumulated(count);
        int[] frameOfRow = new int[count];
        int different = 0;
        for (int i = 0; i < count; i++) {
            if (frames.moveTo(first + i) || (last == null && i == 0)) {
                results.add(different++, sort(distinct(members()), CallNeeds.sequence(call)));
            }
            frameOfRow[i] = different - 1;
        }
        FlatVector computed = results.finish(different);
        VectorBuilder values = new VectorBuilder(call.type(), count);
        for (int frame : frameOfRow) {
            values.appendRow(frame < 0 ? requireNonNull(last) : computed, Math.max(0, frame));
            rows.borrow(values.textBytes());
        }
        last = different == 0
                ? last
                : computed.take(new int[] {different - 1}, 1).copy();
        return values.build();
    }

    private int[] members() {
        rows.scope().check();
        int size = 0;
        for (int piece = 0; piece < FrameCursor.PIECES; piece++) {
            size += counted.before(frames.end(piece)) - counted.before(frames.start(piece));
        }
        rows.borrow(2L * size * RowSorter.BYTES_PER_ROW);
        int[] members = new int[size];
        int count = 0;
        for (int piece = 0; piece < FrameCursor.PIECES; piece++) {
            for (int row = frames.start(piece); row < frames.end(piece); row++) {
                if (counted.contains(row)) {
                    members[count++] = row;
                }
            }
        }
        return members;
    }

    /** The first of the rows with each key, in their order. */
    private int[] distinct(int[] members) {
        if (distinctKeys.isEmpty()) {
            return members;
        }
        FlatVector[] keys = load(members, distinctKeys);
        int[] order = new RowSorter(distinctKeys, rows.scope()).sortAll(keys, members.length, members.length);
        RowOrder comparator = new RowOrder(distinctKeys);
        return IntStream.range(0, order.length)
                .filter(i -> i == 0 || comparator.compare(keys, order[i - 1], keys, order[i]) != 0)
                .map(i -> members[order[i]])
                .sorted()
                .toArray();
    }

    private int[] sort(int[] members, List<SortKey> keys) {
        if (keys.isEmpty()) {
            return members;
        }
        int[] order = new RowSorter(keys, rows.scope()).sortAll(load(members, keys), members.length, members.length);
        Arrays.setAll(order, i -> members[order[i]]);
        return order;
    }

    private FlatVector[] load(int[] members, List<SortKey> keys) {
        FlatVector[] columns = new FlatVector[rows.types().size()];
        keys.forEach(key -> columns[key.column()] =
                rows.take(key.column(), members, members.length).flat());
        return columns;
    }

    /** The first row of the first longest run of equal keys, or -1 if there is none. */
    private int mode(int[] members) {
        FlatVector[] keys = load(members, call.order());
        RowOrder comparator = new RowOrder(call.order());
        int best = -1;
        for (int start = 0, end = 0, longest = 0; end < members.length; end++) {
            start = comparator.compare(keys, start, keys, end) == 0 ? start : end;
            if (end - start == longest) {
                best = members[start];
                longest++;
            }
        }
        return best;
    }

    private int percentile(int[] members) {
        double fraction =
                ((DoubleVector) rows.take(call.arguments().get(1), members, 1).flat()).values()[0];
        return members[(int) CallNeeds.percentileIndex(call, fraction, members.length)];
    }

    /** Computes the different frames of one batch, numbered from 0. */
    private interface Results {
        void add(int frame, int[] members);

        FlatVector finish(int frames);
    }

    /** For a percentile or a mode, whose result is the value in one row of the frame. */
    private final class Picked implements Results {
        private final int[] chosen;

        Picked(int maxFrames) {
            chosen = new int[maxFrames];
        }

        @Override
        public void add(int frame, int[] members) {
            chosen[frame] =
                    members.length == 0 ? -1 : CallNeeds.isPercentile(call) ? percentile(members) : mode(members);
        }

        @Override
        public FlatVector finish(int count) {
            return rows.take(call.arguments().get(0), chosen, count).flat();
        }
    }

    /** Each frame is a group. */
    private final class Accumulated implements Results {
        private final Accumulators groups = new Accumulators(List.of(call), NumberedBatch.types(rows.types()));
        private final PendingPairs pending = new PendingPairs(rows.scope(), (frameNumbers, members, count) -> {
            groups.add(picked.of(members, count), frameNumbers);
            rows.borrow(groups.bytes());
        });

        Accumulated(int maxFrames) {
            groups.ensure(maxFrames);
        }

        @Override
        public void add(int frame, int[] members) {
            for (int member : members) {
                pending.add(frame, member);
            }
        }

        @Override
        public FlatVector finish(int count) {
            pending.flush();
            return groups.results(0, Columns.sequence(new int[count], 0, count), count);
        }
    }
}
