package org.legacyfmt.plan;

import com.google.common.primitives.Ints;
import java.util.stream.Stream;

/** The rows that a window function sees, from one bound to the other, both included. */
public record Frame(Bound start, Bound end, Exclusion exclusion) {
    /** In a window without an order, all the rows of a partition are peers. */
    public boolean isWholePartition(boolean hasOrder) {
        return exclusion == Exclusion.NONE
                && Stream.of(start, end)
                        .allMatch(bound -> bound == Edge.UNBOUNDED || (bound == Edge.PEERS && !hasOrder));
    }

    /** At least 1, and at least as many rows as any one frame has. */
    public long maxRows() {
        return start instanceof Rows first && end instanceof Rows last
                ? Math.max(1, 1L + Ints.saturatedCast(last.offset()) - Ints.saturatedCast(first.offset()))
                : Long.MAX_VALUE;
    }

    /** One end of a frame. */
    public sealed interface Bound {}

    /** The bounds that need no offset. */
    public enum Edge implements Bound {
        /** The partition's first row as a start, its last as an end. */
        UNBOUNDED,
        /** The first or the last of the rows that tie with the current one. */
        PEERS
    }

    /** So many rows after the current one; negative for before it. */
    public record Rows(long offset) implements Bound {}

    /**
     * RANGE with an offset. The column holds the current row's only order key with the offset already applied, in the
     * key's type. A start is the first row that does not sort before that value, and an end the last that does not sort
     * after it. Where it is NULL, the bound is {@link Edge#PEERS}.
     */
    public record Value(int column) implements Bound {}

    /** What EXCLUDE leaves out. */
    public enum Exclusion {
        NONE,
        CURRENT_ROW,
        GROUP,
        TIES
    }
}
