package org.legacyfmt.exec.window;

import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.plan.WindowCall;

/** The functions of a row's place in its partition. */
final class Ranking implements WindowFunction {
    private final WindowCall.Rank function;
    private final RowSpans partition;
    private final RowSpans peers;
    private int firstPeers;

    Ranking(WindowCall.Rank function, PartitionedRows rows) {
        this.function = function;
        this.partition = rows.partitions();
        // ROW_NUMBER does not look at ties, so they need not be found.
        this.peers = function == WindowCall.Rank.ROW_NUMBER ? rows.partitions() : rows.peers();
    }

    @Override
    public Vector evaluate(int first, int count) {
        VectorBuilder results = new VectorBuilder(function.type(), count);
        for (int row = first; row < first + count; row++) {
            if (partition.moveTo(row)) {
                peers.moveTo(partition.start());
                firstPeers = peers.number();
            }
            peers.moveTo(row);
            int start = partition.start();
            double size = partition.end() - start;
            switch (function) {
                case ROW_NUMBER -> results.appendLong(row - start + 1L);
                case RANK -> results.appendLong(peers.start() - start + 1L);
                case DENSE_RANK -> results.appendLong(peers.number() - firstPeers + 1L);
                case PERCENT_RANK -> results.appendDouble((peers.start() - start) / Math.max(1, size - 1));
                case CUME_DIST -> results.appendDouble((peers.end() - start) / size);
            }
        }
        return results.build();
    }
}
