package org.legacyfmt.exec.window;

import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.plan.WindowCall;

/** The functions of a row's place in its partition. */
record Ranking(WindowCall.Rank function, Chunk chunk) implements WindowFunction {
    @Override
    public Vector evaluate(int first, int count) {
        Ranges peers = chunk.peers();
        VectorBuilder results = new VectorBuilder(function.type(), count);
        for (int row = first; row < first + count; row++) {
            int start = chunk.partitions().start(row);
            double rows = chunk.partitions().end(row) - start;
            switch (function) {
                case ROW_NUMBER -> results.appendLong(row - start + 1L);
                case RANK -> results.appendLong(peers.start(row) - start + 1L);
                case DENSE_RANK -> results.appendLong(peers.number(row) - peers.number(start) + 1L);
                case PERCENT_RANK -> results.appendDouble((peers.start(row) - start) / Math.max(1, rows - 1));
                case CUME_DIST -> results.appendDouble((peers.end(row) - start) / rows);
            }
        }
        return results.build();
    }
}
