package org.legacyfmt.exec.window;

import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.plan.WindowCall;

/** NTILE. Where the rows do not divide evenly, the first buckets have one more. */
record Tiling(WindowCall.Tile call, Chunk chunk) implements WindowFunction {
    @Override
    public Vector evaluate(int first, int count) {
        VectorBuilder results = new VectorBuilder(call.type(), count);
        for (int row = first; row < first + count; row++) {
            if (chunk.columns()[call.buckets()].isNull(row)) {
                results.appendNull();
                continue;
            }
            long buckets = chunk.integer(call.buckets(), row);
            if (buckets < 1) {
                throw new QueryException(SqlState.INVALID_ARGUMENT, "NTILE needs at least 1 bucket, not " + buckets);
            }
            int start = chunk.partitions().start(row);
            int rows = chunk.partitions().end(row) - start;
            int place = row - start;
            long small = rows / buckets;
            long larger = rows % buckets;
            results.appendLong(1 + (place < larger * (small + 1) ? place / (small + 1) : (place - larger) / small));
        }
        return results.build();
    }
}
