package org.legacyfmt.exec.window;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.plan.WindowCall;

/** NTILE. Where the rows do not divide evenly, the first buckets have one more. */
final class Ntile implements WindowFunction {
    private final RowSpans partition;
    private final PageCursor counts;

    Ntile(WindowCall.Tile call, PartitionedRows rows) {
        this.partition = rows.partitions();
        this.counts = rows.cursor(List.of(call.buckets()));
    }

    @Override
    public Vector evaluate(int first, int count) {
        int at = counts.seek(first);
        LongVector wanted = (LongVector) counts.column(0);
        VectorBuilder results = new VectorBuilder(DataType.BIGINT, count);
        for (int i = 0; i < count; i++) {
            if (wanted.isNull(at + i)) {
                results.appendNull();
            } else {
                results.appendLong(bucket(first + i, wanted.values()[at + i]));
            }
        }
        return results.build();
    }

    private int bucket(int row, long buckets) {
        if (buckets < 1) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "NTILE needs at least 1 bucket, not " + buckets);
        }
        partition.moveTo(row);
        int size = partition.end() - partition.start();
        int place = row - partition.start();
        int used = (int) Math.min(buckets, size);
        int small = size / used;
        int larger = size % used;
        return 1 + (place < larger * (small + 1) ? place / (small + 1) : (place - larger) / small);
    }
}
