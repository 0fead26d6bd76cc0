package org.legacyfmt.sql.aggregate;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.sql.aggregate.WindowForm.Bound;
import org.legacyfmt.sql.lower.Direction;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.lower.RowCounts;

/** A window's frame. For RANGE with an offset, the order key and both bounds get one type that holds them exactly. */
final class WindowFrame {
    private final WindowForm.Extent extent;
    private final List<Expression> offsets;
    private final List<Expression> orderKeys;
    private final List<Expression> boundValues;

    WindowFrame(WindowForm.Extent extent, List<Direction> order, List<Expression> offsets, List<Expression> typedKeys) {
        this.extent = extent;
        this.offsets = offsets;
        if (extent.unit() == WindowForm.Unit.ROWS
                || (!extent.start().hasOffset() && !extent.end().hasOffset())) {
            this.orderKeys = typedKeys;
            this.boundValues = List.of();
            return;
        }
        if (typedKeys.size() != 1) {
            throw new QueryException(SqlState.INVALID_QUERY, "RANGE with an offset needs exactly one ORDER BY key");
        }
        Expression key = unbounded(typedKeys.get(0));
        boolean descending = order.get(0).descending();
        List<Expression> unified = CommonTypes.unify(
                "RANGE",
                List.of(
                        key,
                        moved(key, extent.start(), offsets.get(0), descending),
                        moved(key, extent.end(), offsets.get(1), descending)));
        this.orderKeys = unified.subList(0, 1);
        this.boundValues = unified.subList(1, 3);
    }

    List<Expression> orderKeys() {
        return orderKeys;
    }

    Frame placeIn(PlanBuilder rows) {
        return new Frame(bound(extent.start(), 0, rows), bound(extent.end(), 1, rows), extent.exclusion());
    }

    private Frame.Bound bound(Bound bound, int side, PlanBuilder rows) {
        if (bound == Bound.UNBOUNDED) {
            return Frame.Edge.UNBOUNDED;
        }
        if (extent.unit() != WindowForm.Unit.ROWS) {
            return bound.hasOffset() ? new Frame.Value(rows.place(Keys.of(boundValues.get(side)))) : Frame.Edge.PEERS;
        }
        // Any more is as good as unbounded, and could overflow a row's position.
        long count = bound.hasOffset() ? Math.min(RowCounts.of(offsets.get(side), "ROWS"), Long.MAX_VALUE / 2) : 0;
        return new Frame.Rows(bound == Bound.PRECEDING ? -count : count);
    }

    /** Casts an order key to a type in which an offset neither overflows nor wraps at midnight. */
    private static Expression unbounded(Expression key) {
        DataType type = key.type();
        return switch (type.kind()) {
            case BIGINT -> Casts.cast(key, CommonTypes.asDecimal(type));
            case TIME -> Casts.cast(key, DataType.temporal(Kind.DURATION, type.scale()));
            default -> key;
        };
    }

    private static Expression moved(Expression key, Bound bound, Expression typedOffset, boolean descending) {
        if (!bound.hasOffset()) {
            return key;
        }
        Expression offset =
                CommonTypes.readAs(typedOffset, key.type().kind().isNumber() ? key.type() : DataType.INTERVAL);
        Expression isValid = Comparisons.compare(Comparison.GREATER_OR_EQUAL, offset, Arithmetic.negate(offset));
        if (!isValid.equals(Constant.TRUE)) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "RANGE takes a constant offset that is not negative");
        }
        return (bound == Bound.FOLLOWING) != descending
                ? Arithmetic.add(key, offset)
                : Arithmetic.subtract(key, offset);
    }
}
