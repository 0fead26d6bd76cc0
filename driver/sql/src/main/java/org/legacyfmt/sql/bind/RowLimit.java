package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.plan.Sequences.last;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.lower.RowCounts;
import org.legacyfmt.sql.syntax.StandIn;

/** A bound LIMIT, OFFSET or FETCH. A count that is absent is NULL. */
record RowLimit(Binder binder, NameScope scope, BoundExpression offset, BoundExpression count, boolean withTies) {
    static boolean isPart(SqlNode key) {
        StandIn standIn = StandIn.of(key);
        return standIn == StandIn.LIMIT || standIn == StandIn.OFFSET || standIn == StandIn.WITH_TIES;
    }

    /** With the scope around the query, since a count cannot use the query's own columns. */
    static RowLimit bind(Binder binder, NameScope scope, List<SqlNode> parts) {
        Map<Boolean, BoundExpression> byIsOffset = new HashMap<>();
        for (SqlNode part : parts) {
            List<BoundExpression> counts =
                    ExpressionBinder.of(binder, scope).bindAll(((SqlCall) part).getOperandList());
            BoundExpression.find(counts, Operation.Parameter.class)
                    .forEach(count -> binder.types().expect(count, DataType.BIGINT));
            // MySQL and SQLite write LIMIT offset, count.
            if (byIsOffset.put(StandIn.of(part) == StandIn.OFFSET, last(counts)) != null
                    || counts.size() > 2
                    || (counts.size() == 2 && byIsOffset.put(true, counts.get(0)) != null)) {
                throw binder.error(SqlState.SYNTAX_ERROR, "A query takes one LIMIT and one OFFSET", part);
            }
        }
        BoundExpression absent = BoundExpression.literal(Constant.NULL, SqlParserPos.ZERO);
        return new RowLimit(
                binder,
                scope,
                byIsOffset.getOrDefault(true, absent),
                byIsOffset.getOrDefault(false, absent),
                parts.stream().anyMatch(part -> StandIn.of(part) == StandIn.WITH_TIES));
    }

    /** Sorts and limits the rows, and gives so many of their first columns. */
    Plan apply(PlanBuilder rows, List<SortKey> order, int width) {
        if (withTies || offset.closed() == null || count.closed() == null) {
            filterByPosition(rows, order);
            return sorted(rows, order).firstColumns(width);
        }
        long skipped = constant(offset, "OFFSET", 0);
        long kept = constant(count, "LIMIT", Long.MAX_VALUE);
        Plan all = sorted(rows, order).firstColumns(width);
        return skipped == 0 && kept == Long.MAX_VALUE ? all : new Plan.Limit(all, skipped, kept);
    }

    /** For a count from a sub-query or an enclosing query. WITH TIES goes by rank in place of position. */
    private void filterByPosition(PlanBuilder rows, List<SortKey> order) {
        ExpressionPlanner planner = new ExpressionPlanner(binder, scope, rows);
        Expression skipped = RowCounts.checked(planner.plan(offset), "OFFSET", 0);
        Expression kept = RowCounts.checked(planner.plan(count), "LIMIT", Long.MAX_VALUE);
        Expression position = rows.number(WindowCall.Rank.ROW_NUMBER, List.of(), order);
        Expression rank = withTies ? rows.number(WindowCall.Rank.RANK, List.of(), order) : position;
        rows.filter(Logic.and(List.of(
                Comparisons.compare(Comparison.GREATER, kept, Constant.of(0)),
                Comparisons.compare(Comparison.GREATER, position, skipped),
                Comparisons.compare(Comparison.LESS_OR_EQUAL, Arithmetic.subtract(rank, skipped), kept))));
    }

    private long constant(BoundExpression value, String clause, long absent) {
        return binder.at(value.position(), () -> (Long)
                requireNonNull(Evaluators.valueOf(RowCounts.checked(requireNonNull(value.closed()), clause, absent))));
    }

    private static PlanBuilder sorted(PlanBuilder rows, List<SortKey> order) {
        if (!order.isEmpty()) {
            rows.extend(input -> new Plan.Sort(input, order, Long.MAX_VALUE));
        }
        return rows;
    }
}
