package org.legacyfmt.sql.bind;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.OuterRef;
import org.legacyfmt.plan.OuterRefs;
import org.legacyfmt.plan.Plan;

/** What one sub-query takes from the queries around it. Its plan refers to each such argument by an {@link OuterRef}. */
final class Correlation {
    private final int level;
    private final Map<BoundExpression, Expression> references = new LinkedHashMap<>();

    /** With the number of sub-queries that enclose the expressions of this one, itself included. */
    Correlation(int level) {
        this.level = level;
    }

    int level() {
        return level;
    }

    List<BoundExpression> arguments() {
        return List.copyOf(references.keySet());
    }

    Expression refer(BoundExpression outerValue) {
        return references.computeIfAbsent(outerValue, value -> new OuterRef(references.size(), value.type()));
    }

    /** Makes a plan of this sub-query a part of another, which takes over the arguments that the plan uses. */
    Plan move(Plan plan, Correlation other) {
        List<BoundExpression> arguments = arguments();
        return arguments.isEmpty() ? plan : OuterRefs.replace(plan, outer -> other.refer(arguments.get(outer.index())));
    }
}
