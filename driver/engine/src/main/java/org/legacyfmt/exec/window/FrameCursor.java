package org.legacyfmt.exec.window;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** The frame of one row at a time, as three ranges in order: before what it excludes, the row itself, and after. */
final class FrameCursor {
    static final int PIECES = 3;

    private final Frame.Exclusion exclusion;
    private final PartitionedRows rows;
    private final RowSpans partition;
    private final IntUnaryOperator start;
    private final IntUnaryOperator end;
    private final int[] bounds = new int[2 * PIECES];
    private @Nullable RowSpans peers;

    FrameCursor(Frame frame, Plan.Window plan, PartitionedRows rows) {
        this.exclusion = frame.exclusion();
        this.rows = rows;
        this.partition = rows.partitions();
        this.start = finder(frame.start(), plan, false);
        this.end = finder(frame.end(), plan, true);
    }

    /** Moves forward to a row, and says whether its frame differs from the one before. */
    boolean moveTo(int row) {
        partition.moveTo(row);
        int first = start.applyAsInt(row);
        int past = Math.max(first, end.applyAsInt(row));
        if (exclusion == Frame.Exclusion.NONE) {
            return set(0, first, past);
        }
        boolean onlyRow = exclusion == Frame.Exclusion.CURRENT_ROW;
        int gapStart = Ints.constrainToRange(onlyRow ? row : peerBound(row, false), first, past);
        int gapEnd = Ints.constrainToRange(onlyRow ? row + 1 : peerBound(row, true), first, past);
        boolean keepsRow = exclusion == Frame.Exclusion.TIES && row >= first && row < past;
        boolean changed = set(0, first, gapStart);
        changed |= set(1, keepsRow ? row : 0, keepsRow ? row + 1 : 0);
        changed |= set(2, gapEnd, past);
        return changed;
    }

    int start(int piece) {
        return bounds[2 * piece];
    }

    /** One past the last row of a piece. */
    int end(int piece) {
        return bounds[2 * piece + 1];
    }

    private boolean set(int piece, int first, int past) {
        boolean changed = start(piece) != first || end(piece) != past;
        bounds[2 * piece] = first;
        bounds[2 * piece + 1] = past;
        return changed;
    }

    private IntUnaryOperator finder(Frame.Bound bound, Plan.Window plan, boolean isEnd) {
        if (bound instanceof Frame.Rows count) {
            long offset = (long) Ints.saturatedCast(count.offset()) + (isEnd ? 1 : 0);
            return row -> (int) Math.max(partition.start(), Math.min(partition.end(), row + offset));
        }
        if (bound instanceof Frame.Value value) {
            return new ValueBound(plan.orderKeys().get(0), value.column(), isEnd);
        }
        if (bound == Frame.Edge.UNBOUNDED) {
            return row -> isEnd ? partition.end() : partition.start();
        }
        return row -> peerBound(row, isEnd);
    }

    private int peerBound(int row, boolean isEnd) {
        if (peers == null) {
            peers = rows.peers();
        }
        peers.moveTo(row);
        return isEnd ? peers.end() : peers.start();
    }

    /** A RANGE bound, found by walking from the one before. It can step back, as adding a month is not monotonic. */
    private final class ValueBound implements IntUnaryOperator {
        private final SortKey key;
        private final PageCursor keys;
        private final PageCursor wanted;
        private final boolean isEnd;
        private int bound;

        ValueBound(SortKey key, int column, boolean isEnd) {
            this.key = key;
            this.keys = rows.cursor(List.of(key.column()));
            this.wanted = rows.cursor(List.of(column));
            this.isEnd = isEnd;
        }

        @Override
        public int applyAsInt(int row) {
            int at = wanted.seek(row);
            if (wanted.column(0).isNull(at)) {
                return peerBound(row, isEnd);
            }
            int from = Math.max(bound, partition.start());
            bound = from;
            while (bound < partition.end() && isBeforeBound(bound, at)) {
                bound++;
            }
            while (bound <= from && bound > partition.start() && !isBeforeBound(bound - 1, at)) {
                bound--;
            }
            return bound;
        }

        private boolean isBeforeBound(int row, int wantedAt) {
            int at = keys.seek(row);
            return RowOrder.compare(key, keys.column(0), at, wanted.column(0), wantedAt) < (isEnd ? 1 : 0);
        }
    }
}
