package org.legacyfmt.sql.aggregate;

import java.util.List;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.sql.lower.Direction;

/**
 * A call with OVER without its operands, which are the function's, the offsets of the frame's two bounds, the partition
 * keys, and then the keys to order by.
 */
public record WindowForm(AggregateForm function, int partitionKeys, List<Direction> order, Extent extent) {
    /** What a frame's offsets count. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** One end of a frame. */
    public enum Bound {
        UNBOUNDED,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING;

        boolean hasOffset() {
            return this == PRECEDING || this == FOLLOWING;
        }
    }

    /** The frame clause. */
    public record Extent(Unit unit, Bound start, Bound end, Frame.Exclusion exclusion) {}
}
