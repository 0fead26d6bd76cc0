package org.legacyfmt.exec.accumulate;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.plan.AggregateCall;

/** The rows that count for a call: those that pass its FILTER and have no NULL where that matters. */
public record RowFilter(@Nullable Integer condition, List<Integer> notNull) {
    private static final int[] ALL_ROWS = Columns.sequence(new int[Batch.MAX_ROWS], 0, Batch.MAX_ROWS);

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
        FlatVector entries = entriesOf(condition);
        long[] values = ((LongVector) entries).values();
        int[] codes = codesOf(condition);
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += (int) values[codes[row]] & 1;
        }
        return entries.mayHaveNulls() ? keepPresent(condition, rows, count) : count;
    }

    private static FlatVector entriesOf(Vector vector) {
        return vector instanceof DictionaryVector coded ? coded.dictionary() : vector.flat();
    }

    private static int[] codesOf(Vector vector) {
        return vector instanceof DictionaryVector coded ? coded.codes() : ALL_ROWS;
    }

    private static int keepPresent(Vector vector, int[] rows, int count) {
        boolean[] nulls = requireNonNull(entriesOf(vector).nulls());
        int[] codes = codesOf(vector);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += nulls[codes[row]] ? 0 : 1;
        }
        return kept;
    }
}
