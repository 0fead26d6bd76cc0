package org.legacyfmt.exec.window;

import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.plan.WindowCall;

/** FIRST_VALUE, LAST_VALUE and NTH_VALUE. */
final class NthValue implements WindowFunction {
    private final WindowCall.Nth call;
    private final Frames frames;
    private final Chunk chunk;
    private final CountedRows counted;

    NthValue(WindowCall.Nth call, Frames frames, Chunk chunk) {
        this.call = call;
        this.frames = frames;
        this.chunk = chunk;
        this.counted = new CountedRows(chunk, call.value(), call.ignoresNulls());
    }

    @Override
    public Vector evaluate(int first, int count) {
        int[] sources = new int[count];
        for (int i = 0; i < count; i++) {
            sources[i] = chunk.columns()[call.position()].isNull(first + i) ? -1 : source(first + i);
        }
        return chunk.columns()[call.value()].take(sources, count);
    }

    private int source(int row) {
        long position = chunk.integer(call.position(), row);
        if (position < 1) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "NTH_VALUE counts from 1, not from " + position);
        }
        frames.moveTo(row);
        for (int i = 0; i < Frames.PIECES; i++) {
            int piece = call.fromEnd() ? Frames.PIECES - 1 - i : i;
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
