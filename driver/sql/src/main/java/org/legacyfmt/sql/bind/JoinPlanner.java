package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.decorrelate.DependentJoin;
import org.legacyfmt.sql.lower.AsofJoins;
import org.legacyfmt.sql.lower.Joins;
import org.legacyfmt.sql.lower.PlanBuilder;

/** Plans one bound join. Its conditions are over the left and then the right columns. */
record JoinPlanner(Binder binder, NameScope scope, SqlParserPos position, JoinType type, boolean isAsof) {
    /** With the correlation that the right side was bound in, which is its own if it is LATERAL. */
    Plan plan(Plan left, Plan right, Correlation ofRight, List<BoundExpression> on) {
        boolean hasOwnCorrelation = ofRight.level() > scope.level();
        if (hasOwnCorrelation && ofRight.arguments().stream().anyMatch(argument -> argument.level() == scope.level())) {
            if (isAsof || type == JoinType.RIGHT || type == JoinType.FULL) {
                throw binder.error(
                        isAsof ? SqlState.NOT_SUPPORTED : SqlState.INVALID_QUERY,
                        "The right side of a RIGHT, FULL or ASOF join cannot refer to the left",
                        position);
            }
            return dependent(left, right, ofRight, on);
        }
        return independent(left, hasOwnCorrelation ? ofRight.move(right, scope.correlation()) : right, on);
    }

    private Plan independent(Plan leftPlan, Plan rightPlan, List<BoundExpression> on) {
        if (type == JoinType.INNER && !isAsof) {
            PlanBuilder pairs = new PlanBuilder(Joins.of(type, leftPlan, rightPlan, Constant.TRUE));
            int width = pairs.width();
            new ExpressionPlanner(binder, scope, pairs).filter(on);
            return pairs.firstColumns(width);
        }
        int leftWidth = leftPlan.types().size();
        List<BoundExpression> subqueries = BoundExpression.find(on, Operation.Subquery.class);
        if (subqueries.stream()
                .anyMatch(query ->
                        reads(query, index -> index < leftWidth) && reads(query, index -> index >= leftWidth))) {
            if (isAsof || type == JoinType.RIGHT || type == JoinType.FULL) {
                throw binder.error(
                        SqlState.NOT_SUPPORTED,
                        "In a RIGHT, FULL or ASOF join, a sub-query in ON may refer to one side only",
                        position);
            }
            Correlation correlation = scope.inSubquery().correlation();
            return dependent(leftPlan, scope.correlation().move(rightPlan, correlation), correlation, on);
        }
        return withSubqueriesBeneath(new PlanBuilder(leftPlan), new PlanBuilder(rightPlan), subqueries, on);
    }

    /** Each sub-query of the condition becomes a column of the side that it refers to. */
    private Plan withSubqueriesBeneath(
            PlanBuilder left, PlanBuilder right, List<BoundExpression> subqueries, List<BoundExpression> on) {
        int leftWidth = left.width();
        int rightWidth = right.width();
        ExpressionPlanner ofLeft = new ExpressionPlanner(binder, scope, left);
        ExpressionPlanner ofRight =
                planner(right, scope.correlation(), column -> right.column(indexOf(column) - leftWidth));
        Map<BoundExpression, Integer> leftColumns = new HashMap<>();
        Map<BoundExpression, Integer> rightColumns = new HashMap<>();
        for (BoundExpression query : subqueries) {
            if (reads(query, index -> index >= leftWidth)) {
                rightColumns.put(query, right.place(ofRight.plan(query)));
            } else {
                leftColumns.put(query, left.place(ofLeft.plan(query)));
            }
        }
        PlanBuilder pairs = new PlanBuilder(Joins.of(JoinType.INNER, left.plan(), right.plan(), Constant.TRUE));
        List<Expression> columns = concat(
                pairs.columns().subList(0, leftWidth),
                pairs.columns().subList(left.width(), left.width() + rightWidth));
        ExpressionPlanner ofPairs = planner(pairs, scope.correlation(), column -> columns.get(indexOf(column)));
        leftColumns.forEach((query, index) -> ofPairs.define(query, pairs.column(index)));
        rightColumns.forEach((query, index) -> ofPairs.define(query, pairs.column(left.width() + index)));
        Expression condition = ofPairs.inlineCondition(on);
        if (isAsof) {
            return binder.at(
                    position, () -> new AsofJoins(left, right).join(type == JoinType.LEFT, condition, columns));
        }
        return new PlanBuilder(Joins.of(type, left.plan(), right.plan(), condition))
                .project(type.keepsRight() ? columns : columns.subList(0, leftWidth));
    }

    /** Makes the right side, filtered by the condition, a sub-query whose arguments include the left columns. */
    private Plan dependent(Plan leftPlan, Plan rightPlan, Correlation correlation, List<BoundExpression> on) {
        PlanBuilder left = new PlanBuilder(leftPlan);
        PlanBuilder right = new PlanBuilder(rightPlan);
        List<Expression> leftColumns = left.columns();
        int rightWidth = right.width();
        planner(
                        right,
                        correlation,
                        column -> indexOf(column) < leftColumns.size()
                                ? correlation.refer(column)
                                : right.column(indexOf(column) - leftColumns.size()))
                .filter(on);
        List<Expression> arguments = new ExpressionPlanner(binder, scope, left).plan(correlation.arguments());
        return left.project(
                concat(leftColumns, new DependentJoin(left, arguments).join(type, right.firstColumns(rightWidth))));
    }

    private ExpressionPlanner planner(
            PlanBuilder rows, Correlation outer, Function<BoundExpression, Expression> columns) {
        return new ExpressionPlanner(binder, rows, scope.level(), outer, columns);
    }

    private boolean reads(BoundExpression value, IntPredicate columns) {
        return BoundExpression.find(List.of(value), Operation.InputColumn.class).stream()
                .anyMatch(column -> column.level() == scope.level() && columns.test(indexOf(column)));
    }

    private static int indexOf(BoundExpression column) {
        return ((Operation.InputColumn) column.operation()).index();
    }
}
