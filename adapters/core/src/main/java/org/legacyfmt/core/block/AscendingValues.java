package org.legacyfmt.core.block;

import com.google.common.math.LongMath;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import org.legacyfmt.core.scan.ColumnFilter;

/** Values that ascend with their positions, in which a binary search finds the ends of what a filter wants. */
record AscendingValues(LongFunction<Object> valueAt) {
    /** The first position from {@code from} to {@code to}, in either direction, whose value the filter accepts. */
    private OptionalLong firstAccepted(ColumnFilter filter, long from, long to) {
        Object start = valueAt.apply(from);
        if (filter.accepts(start)) {
            return OptionalLong.of(from);
        }
        Object end = valueAt.apply(to);
        if (from == to || !(from < to ? filter.overlaps(start, end) : filter.overlaps(end, start))) {
            return OptionalLong.empty();
        }
        long below = LongMath.mean(from, to);
        OptionalLong near = firstAccepted(filter, from, from < to ? below : below + 1);
        return near.isPresent() ? near : firstAccepted(filter, from < to ? below + 1 : below, to);
    }

    /** Keeps the codes of the positions that the filter accepts and of those between. Code 0 is position {@code base}. */
    CodeFilter translate(ColumnFilter filter, long first, long last, PackedCodes codes, long base) {
        OptionalLong low = first > last ? OptionalLong.empty() : firstAccepted(filter, first, last);
        if (low.isEmpty()) {
            return CodeFilter.NONE;
        }
        long high = firstAccepted(filter, last, low.getAsLong()).orElse(last);
        return new CodeRange(codes, low.getAsLong() - base, high - base);
    }
}
