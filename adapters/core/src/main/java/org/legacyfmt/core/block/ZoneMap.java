package org.legacyfmt.core.block;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.ColumnFilter;

/** The bounds of one column of a block, by which a scan can skip it. They are boxed, and null if they are not known. */
public record ZoneMap(
        boolean hasNulls,
        boolean hasValues,
        @Nullable Object min,
        @Nullable Object max) {
    /** Zone maps stay in memory, so bounds longer than this are not kept. */
    public static final int MAX_BOUND_BYTES = 256;

    public Optional<Bounds> bounds() {
        return min == null || max == null ? Optional.empty() : Optional.of(new Bounds(min, max));
    }

    public boolean mayMatch(ColumnFilter filter) {
        if (hasNulls && filter.accepts(null)) {
            return true;
        }
        return hasValues && filter.acceptsValues() && (min == null || max == null || filter.overlaps(min, max));
    }
}
