package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.last;

import com.google.common.math.LongMath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.lower.RowCounts;
import org.legacyfmt.sql.syntax.StandIn;

/** A bound LIMIT, OFFSET or FETCH. The count is {@code Long.MAX_VALUE} for all rows. */
record RowLimit(long offset, long count, boolean withTies) {
    static boolean isPart(SqlNode key) {
        StandIn standIn = StandIn.of(key);
        return standIn == StandIn.LIMIT || standIn == StandIn.OFFSET || standIn == StandIn.WITH_TIES;
    }

    static RowLimit bind(Binder binder, List<SqlNode> parts) {
        Map<String, SqlNode> counts = new HashMap<>();
        for (SqlNode part : parts) {
            List<SqlNode> operands = ((SqlCall) part).getOperandList();
            String clause = StandIn.of(part) == StandIn.OFFSET ? "OFFSET" : "LIMIT";
            // MySQL and SQLite write LIMIT offset, count.
            if (counts.put(clause, last(operands)) != null
                    || (operands.size() > 1
                            && (operands.size() > 2 || counts.put("OFFSET", operands.get(0)) != null))) {
                throw binder.error(SqlState.SYNTAX_ERROR, "A query takes one LIMIT and one OFFSET", part);
            }
        }
        return new RowLimit(
                count(binder, counts, "OFFSET").orElse(0L),
                count(binder, counts, "LIMIT").orElse(Long.MAX_VALUE),
                parts.stream().anyMatch(part -> StandIn.of(part) == StandIn.WITH_TIES));
    }

    /** WITH TIES keeps the rows whose rank is within the limit. */
    void keepTies(PlanBuilder rows, List<SortKey> order) {
        if (withTies) {
            Constant last = Constant.of(count == 0 ? 0 : LongMath.saturatedAdd(offset, count));
            rows.filter(Comparisons.compare(
                    Comparison.LESS_OR_EQUAL, rows.number(WindowCall.Rank.RANK, List.of(), order), last));
        }
    }

    Plan apply(Plan sorted) {
        long kept = withTies ? Long.MAX_VALUE : count;
        return offset == 0 && kept == Long.MAX_VALUE ? sorted : new Plan.Limit(sorted, offset, kept);
    }

    /** Empty if the clause is absent or NULL. */
    private static Optional<Long> count(Binder binder, Map<String, SqlNode> counts, String clause) {
        SqlNode typed = counts.get(clause);
        if (typed == null) {
            return Optional.empty();
        }
        BoundExpression count = ExpressionBinder.of(binder, NameScope.outermost()).bind(typed);
        BoundExpression.find(List.of(count), Operation.Parameter.class)
                .forEach(part -> binder.types().expect(part, DataType.BIGINT));
        Expression closed = count.closed();
        if (closed == null) {
            throw binder.error(
                    SqlState.NOT_SUPPORTED, clause + " takes an expression of literals and parameters only", typed);
        }
        return binder.at(
                count.position(),
                () -> Optional.ofNullable(Evaluators.valueOf(closed))
                        .map(value -> RowCounts.of(new Constant(value, closed.type()), clause)));
    }
}
