package org.legacyfmt.q.storage;

import java.util.Comparator;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/** Binary search in a column with the attribute {@code s}, whose values ascend with nulls first. */
public final class SortedSearch {
    private static final Comparator<@Nullable Object> ORDER = Comparator.nullsFirst(ValueOrder::compare);

    private SortedSearch() {}

    /** The rows from the lowest wanted value to the highest. */
    public static RowRange find(QColumnReader reader, long rows, ValueFilter wanted) {
        ColumnFilter filter = wanted.filter();
        LongFunction<@Nullable Object> values = row -> Values.get(wanted.type(), reader.read(row, 1), 0);
        long start = filter.accepts(null)
                ? 0
                : filter.lowest()
                        .map(lowest -> firstAbove(values, rows, lowest, filter.accepts(lowest)))
                        .orElse(0L);
        long end = filter.acceptsValues()
                ? filter.highest()
                        .map(highest -> firstAbove(values, rows, highest, !filter.accepts(highest)))
                        .orElse(rows)
                : firstAbove(values, rows, null, false);
        return new RowRange(start, Math.max(start, end));
    }

    static OptionalLong firstRowOutOfOrder(QColumnReader reader, long rows, DataType type) {
        Object previous = null;
        for (long first = 0; first < rows; first += Batch.MAX_ROWS) {
            Vector values = reader.read(first, (int) Math.min(Batch.MAX_ROWS, rows - first));
            for (int row = 0; row < values.size(); row++) {
                Object value = Values.get(type, values, row);
                if (ORDER.compare(previous, value) > 0) {
                    return OptionalLong.of(first + row);
                }
                previous = value;
            }
        }
        return OptionalLong.empty();
    }

    /** The position of the first of some ascending values that is above a bound, or their count if none is. */
    public static long firstAbove(
            LongFunction<@Nullable Object> values, long count, @Nullable Object bound, boolean orEqual) {
        long low = 0;
        long high = count;
        while (low < high) {
            long middle = (low + high) >>> 1;
            int order = ORDER.compare(values.apply(middle), bound);
            if (order > 0 || (orEqual && order == 0)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
