package org.legacyfmt.exec.window;

import com.google.common.primitives.Ints;
import java.util.List;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.plan.WindowCall;

/** LEAD and LAG. */
final class LeadLag implements WindowFunction {
    private final WindowCall.Shift call;
    private final PartitionedRows rows;
    private final RowSpans partition;
    private final CountedRows counted;
    private final PageCursor current;

    LeadLag(WindowCall.Shift call, PartitionedRows rows) {
        this.call = call;
        this.rows = rows;
        this.partition = rows.partitions();
        this.counted = CountedRows.of(rows, call.value(), call.ignoresNulls());
        this.current = rows.cursor(List.of(call.offset(), call.fallback()));
    }

    @Override
    public Vector evaluate(int first, int count) {
        int at = current.seek(first);
        LongVector offsets = (LongVector) current.column(0);
        FlatVector fallbacks = current.column(1);
        int[] sources = new int[count];
        boolean fallsBack = false;
        for (int i = 0; i < count; i++) {
            boolean isNull = offsets.isNull(at + i);
            sources[i] = isNull ? -1 : source(first + i, Ints.saturatedCast(offsets.values()[at + i]));
            fallsBack |= sources[i] < 0 && !isNull && !fallbacks.isNull(at + i);
        }
        Vector values = rows.take(call.value(), sources, count);
        if (!fallsBack) {
            return values;
        }
        VectorBuilder results = new VectorBuilder(call.type(), count);
        for (int i = 0; i < count; i++) {
            boolean isOutside = sources[i] < 0 && !offsets.isNull(at + i);
            results.appendRow(isOutside ? fallbacks : values, isOutside ? at + i : i);
        }
        return results.build();
    }

    /** Returns -1 past the partition. */
    private int source(int row, long distance) {
        if (distance == 0) {
            return row;
        }
        partition.moveTo(row);
        long offset = call.backward() ? -distance : distance;
        long number = offset < 0 ? counted.before(row) + offset : counted.before(row + 1) + offset - 1;
        boolean inside = number >= counted.before(partition.start()) && number < counted.before(partition.end());
        return inside ? counted.row((int) number) : -1;
    }
}
