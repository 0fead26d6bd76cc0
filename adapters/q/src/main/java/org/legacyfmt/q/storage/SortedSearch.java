package org.legacyfmt.q.storage;

import java.util.Comparator;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/** Binary search in a column with the attribute {@code s}, whose values ascend with nulls first. */
final class SortedSearch {
    private static final Comparator<@Nullable Object> ORDER = Comparator.nullsFirst(ValueOrder::compare);

    private SortedSearch() {}

    /** The rows from the lowest wanted value to the highest. */
    static RowRange find(ColumnReader reader, long rows, ValueFilter wanted) {
        ColumnFilter filter = wanted.filter();
        LongFunction<@Nullable Object> values = row -> Values.get(wanted.type(), reader.read(row, 1), 0);
        Object lowest = filter.accepts(null) ? null : filter.lowest().orElse(null);
        Object highest = filter.highest().orElse(null);
        long start = lowest == null ? 0 : firstRow(0, rows, row -> ORDER.compare(values.apply(row), lowest) >= 0);
        if (highest == null && filter.acceptsValues()) {
            return new RowRange(start, rows);
        }
        return new RowRange(start, firstRow(start, rows, row -> ORDER.compare(values.apply(row), highest) > 0));
    }

    static OptionalLong firstRowOutOfOrder(ColumnReader reader, long rows, DataType type) {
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

    /** The first row that passes a test that all later rows pass too, or {@code end}. */
    static long firstRow(long start, long end, LongPredicate test) {
        long low = start;
        long high = end;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
