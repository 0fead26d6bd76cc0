package org.legacyfmt.exec.accumulate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.plan.AggregateCall;

/** The rows that count for a call: those that pass its FILTER and have no NULL where that matters. */
public record RowFilter(@Nullable Integer condition, List<Integer> notNull) {
    public static RowFilter of(AggregateCall call) {
        return new RowFilter(call.filter(), CallNeeds.notNull(call));
    }

    /** Returns how many rows count. Unless that is all of them, it writes them to {@code rows}. */
    public int select(Batch batch, int[] rows) {
        int size = batch.size();
        int count = size;
        if (condition != null) {
            count = keepTrue(batch.column(condition), size, rows);
        }
        for (int column : notNull) {
            Vector vector = batch.column(column);
            if (vector.mayHaveNulls()) {
                count = keepPresent(vector, count == size ? Columns.sequence(rows, 0, size) : rows, count);
            }
        }
        return count;
    }

    private static int keepTrue(Vector condition, int size, int[] rows) {
        int[] codes = condition instanceof DictionaryVector coded ? coded.codes() : null;
        LongVector truths = (LongVector) (condition instanceof DictionaryVector coded ? coded.dictionary() : condition);
        long[] values = truths.values();
        int count = 0;
        for (int row = 0; row < size; row++) {
            int entry = codes == null ? row : codes[row];
            rows[count] = row;
            count += truths.isNull(entry) ? 0 : (int) values[entry];
        }
        return count;
    }

    private static int keepPresent(Vector vector, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += vector.isNull(row) ? 0 : 1;
        }
        return kept;
    }
}
