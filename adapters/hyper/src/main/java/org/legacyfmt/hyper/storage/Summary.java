package org.legacyfmt.hyper.storage;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;

/** What one column of a block stores, deleted rows included. The boxed bounds are null where they are of no use. */
record Summary(
        boolean hasNulls,
        boolean hasValues,
        @Nullable Object min,
        @Nullable Object max) {
    boolean mayMatch(ColumnFilter filter) {
        if (hasNulls && filter.accepts(null)) {
            return true;
        }
        return hasValues && filter.acceptsValues() && (min == null || max == null || filter.overlaps(min, max));
    }
}
