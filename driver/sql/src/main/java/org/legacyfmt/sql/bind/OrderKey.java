package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.legacyfmt.sql.lower.Direction;

/** A bound key of ORDER BY. NULLs sort as the greatest values unless it says otherwise. */
record OrderKey(BoundExpression value, Direction direction) {
    /** With the values that the key's expression stands for, which are several for ORDER BY ALL. */
    static List<OrderKey> bind(List<SqlNode> keys, Function<SqlNode, List<BoundExpression>> values) {
        List<OrderKey> bound = new ArrayList<>();
        for (SqlNode typed : keys) {
            SqlKind nulls = typed.getKind();
            boolean placesNulls = nulls == SqlKind.NULLS_FIRST || nulls == SqlKind.NULLS_LAST;
            SqlNode key = placesNulls ? ((SqlCall) typed).operand(0) : typed;
            boolean descending = key.getKind() == SqlKind.DESCENDING;
            Direction direction = new Direction(descending, placesNulls ? nulls == SqlKind.NULLS_FIRST : descending);
            values.apply(descending ? ((SqlCall) key).operand(0) : key)
                    .forEach(value -> bound.add(new OrderKey(value, direction)));
        }
        return bound;
    }

    static List<BoundExpression> values(List<OrderKey> keys) {
        return keys.stream().map(OrderKey::value).toList();
    }

    static List<Direction> directions(List<OrderKey> keys) {
        return keys.stream().map(OrderKey::direction).toList();
    }
}
