package org.legacyfmt.sql.optimise;

import java.util.List;
import java.util.Optional;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.WindowCall;

/** Tells a window of a filter such as {@code row_number() OVER (...) <= 3}, so that it keeps the top N of each partition. */
final class RankLimits {
    private RankLimits() {}

    /** The conditions must still be tested above it. */
    static Plan.Window apply(Plan.Window window, List<Expression> conditions) {
        // Any other function could look at the rows that are left out.
        if (!window.calls().stream()
                .allMatch(call -> call == WindowCall.Rank.ROW_NUMBER || call == WindowCall.Rank.RANK)) {
            return window;
        }
        long limit = window.limit();
        for (Expression condition : conditions) {
            limit = Math.min(limit, limit(condition, Nodes.width(window.input())));
        }
        return new Plan.Window(window.input(), window.partitionKeys(), window.orderKeys(), window.calls(), limit);
    }

    private static long limit(Expression condition, int firstRank) {
        Optional<Comparison> operator = Expressions.comparison(condition);
        if (operator.isPresent()
                && !operator.get().holds(1)
                && condition.arguments().get(0) instanceof ColumnRef rank
                && rank.index() >= firstRank
                && condition.arguments().get(1) instanceof Constant bound
                && bound.value() instanceof Long last) {
            return Math.max(1, last);
        }
        return Long.MAX_VALUE;
    }
}
