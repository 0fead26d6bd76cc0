package org.legacyfmt.exec.window;

import java.util.List;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.plan.WindowCall;

/** FIRST_VALUE, LAST_VALUE and NTH_VALUE. */
final class NthValue implements WindowFunction {
    private final WindowCall.Nth call;
    private final FrameCursor frames;
    private final PartitionedRows rows;
    private final CountedRows counted;
    private final PartitionedRows.PageCursor positions;

    NthValue(WindowCall.Nth call, FrameCursor frames, PartitionedRows rows) {
        this.call = call;
        this.frames = frames;
        this.rows = rows;
        this.counted = CountedRows.of(rows, call.value(), call.ignoresNulls());
        this.positions = rows.cursor(List.of(call.position()));
    }

    @Override
    public Vector evaluate(int first, int count) {
        int at = positions.seek(first);
        LongVector wanted = (LongVector) positions.column(0);
        int[] sources = new int[count];
        for (int i = 0; i < count; i++) {
            sources[i] = wanted.isNull(at + i) ? -1 : source(first + i, wanted.values()[at + i]);
        }
        return rows.take(call.value(), sources, count);
    }

    private int source(int row, long wanted) {
        long position = wanted;
        if (position < 1) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "NTH_VALUE counts from 1, not from " + position);
        }
        frames.moveTo(row);
        for (int i = 0; i < FrameCursor.PIECES; i++) {
            int piece = call.fromEnd() ? FrameCursor.PIECES - 1 - i : i;
            int low = counted.before(frames.start(piece));
            int high = counted.before(frames.end(piece));
            if (position <= high - low) {
                return counted.row((int) (call.fromEnd() ? high - position : low + position - 1));
            }
            position -= high - low;
        }
        return -1;
    }
}
