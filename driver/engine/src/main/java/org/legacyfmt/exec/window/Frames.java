package org.legacyfmt.exec.window;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.util.List;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** The frame of one row at a time, as three ranges in order: before what it excludes, the row itself, and after. */
final class Frames {
    static final int PIECES = 3;

    private final Frame frame;
    private final List<SortKey> order;
    private final Chunk chunk;
    private final int[] bounds = new int[2 * PIECES];

    Frames(Frame frame, Plan.Window plan, Chunk chunk) {
        this.frame = frame;
        this.order = plan.orderKeys();
        this.chunk = chunk;
    }

    /** Says whether the row's frame differs from the one before. */
    boolean moveTo(int row) {
        int start = bound(frame.start(), row, false);
        int end = Math.max(start, bound(frame.end(), row, true));
        Frame.Exclusion exclusion = frame.exclusion();
        if (exclusion == Frame.Exclusion.NONE) {
            return set(0, start, end);
        }
        boolean onlyRow = exclusion == Frame.Exclusion.CURRENT_ROW;
        int gapStart = Ints.constrainToRange(onlyRow ? row : chunk.peers().start(row), start, end);
        int gapEnd = Ints.constrainToRange(onlyRow ? row + 1 : chunk.peers().end(row), start, end);
        boolean keepsRow = exclusion == Frame.Exclusion.TIES && row >= start && row < end;
        boolean changed = set(0, start, gapStart);
        changed |= set(1, keepsRow ? row : 0, keepsRow ? row + 1 : 0);
        changed |= set(2, gapEnd, end);
        return changed;
    }

    int start(int piece) {
        return bounds[2 * piece];
    }

    /** One past the last row of a piece. */
    int end(int piece) {
        return bounds[2 * piece + 1];
    }

    private boolean set(int piece, int start, int end) {
        boolean changed = start(piece) != start || end(piece) != end;
        bounds[2 * piece] = start;
        bounds[2 * piece + 1] = end;
        return changed;
    }

    private int bound(Frame.Bound bound, int row, boolean isEnd) {
        int first = chunk.partitions().start(row);
        int past = chunk.partitions().end(row);
        if (bound instanceof Frame.Rows rows) {
            long wanted = (long) row + Ints.saturatedCast(rows.offset()) + (isEnd ? 1 : 0);
            return (int) Longs.constrainToRange(wanted, first, past);
        }
        if (bound instanceof Frame.Value value && !chunk.columns()[value.column()].isNull(row)) {
            return search(chunk.columns()[value.column()], row, first, past, isEnd ? 1 : 0);
        }
        if (bound == Frame.Edge.UNBOUNDED) {
            return isEnd ? past : first;
        }
        return isEnd ? chunk.peers().end(row) : chunk.peers().start(row);
    }

    /** The first row whose comparison with the wanted value is at least {@code least}. */
    private int search(FlatVector wanted, int row, int first, int past, int least) {
        SortKey key = order.get(0);
        FlatVector keys = chunk.columns()[key.column()];
        int low = first;
        for (int high = past; low < high; ) {
            int middle = (low + high) >>> 1;
            if (RowOrder.compare(key, keys, middle, wanted, row) >= least) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
