package org.legacyfmt.sql.lower;

import java.util.List;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;

/** Makes joins. The optimiser finds their keys and their order. */
public final class Joins {
    private Joins() {}

    public static Plan of(JoinType type, Plan left, Plan right, Expression condition) {
        return new Plan.Join(type, left, right, List.of(), condition.equals(Constant.TRUE) ? null : condition, false);
    }
}
