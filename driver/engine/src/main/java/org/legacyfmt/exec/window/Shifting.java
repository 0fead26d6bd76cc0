package org.legacyfmt.exec.window;

import com.google.common.primitives.Ints;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.plan.WindowCall;

/** LEAD and LAG. */
final class Shifting implements WindowFunction {
    private final WindowCall.Shift call;
    private final Chunk chunk;
    private final CountedRows counted;

    Shifting(WindowCall.Shift call, Chunk chunk) {
        this.call = call;
        this.chunk = chunk;
        this.counted = new CountedRows(chunk, call.value(), call.ignoresNulls());
    }

    @Override
    public Vector evaluate(int first, int count) {
        FlatVector[] columns = chunk.columns();
        VectorBuilder results = new VectorBuilder(call.type(), count);
        for (int row = first; row < first + count; row++) {
            if (columns[call.offset()].isNull(row)) {
                results.appendNull();
                continue;
            }
            long offset = Ints.saturatedCast(chunk.integer(call.offset(), row));
            int source = offset == 0 ? row : shift(row, call.backward() ? -offset : offset);
            if (source < 0) {
                results.appendRow(columns[call.fallback()], row);
            } else {
                results.appendRow(columns[call.value()], source);
            }
        }
        return results.build();
    }

    /** Returns -1 past the partition. */
    private int shift(int row, long offset) {
        long number = offset < 0 ? counted.before(row) + offset : counted.before(row + 1) + offset - 1;
        boolean inside = number >= counted.before(chunk.partitions().start(row))
                && number < counted.before(chunk.partitions().end(row));
        return inside ? counted.row((int) number) : -1;
    }
}
