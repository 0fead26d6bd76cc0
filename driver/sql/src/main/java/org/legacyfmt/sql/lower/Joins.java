package org.legacyfmt.sql.lower;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.bind.Meaning;
import org.legacyfmt.sql.bind.OpaqueOperators;

/** Lowers joins. The optimiser finds their keys and their order. */
final class Joins {
    private Joins() {}

    static Plan of(JoinType type, Plan left, Plan right, Expression condition) {
        return new Plan.Join(type, left, right, List.of(), condition.equals(Constant.TRUE) ? null : condition, false);
    }

    static Plan lower(Join join, Context context) {
        JoinType type = typeOf(join);
        PlanBuilder left = new PlanBuilder(Lowering.lower(join.getLeft(), context));
        RexNode on = join.getCondition();
        if (OpaqueOperators.meaningOf(on) == Meaning.Marker.LATERAL) {
            List<RexNode> operands = ((RexCall) on).getOperands();
            List<Expression> arguments =
                    new ExpressionLowering(context, left).lower(operands.subList(1, operands.size()));
            return lateral(join, left, operands.get(0), arguments, context);
        }
        if (OpaqueOperators.meaningOf(on) == Meaning.Marker.SEMI
                || OpaqueOperators.meaningOf(on) == Meaning.Marker.ANTI) {
            return lateral(join, left, ((RexCall) on).getOperands().get(0), context.arguments(), context);
        }
        PlanBuilder right = new PlanBuilder(Lowering.lower(join.getRight(), context));
        int leftWidth = left.width();
        int rightWidth = right.width();
        List<RexCall> subQueries = Trees.subQueries(on);
        boolean isAsof = OpaqueOperators.meaningOf(on) == Meaning.Marker.ASOF;
        if (type == JoinType.INNER && !isAsof) {
            return Lowering.filter(of(type, left.plan(), right.plan(), Constant.TRUE), on, context);
        }
        if (subQueries.stream().anyMatch(call -> usesLeft(call, leftWidth) && usesRight(call, leftWidth))) {
            if (type != JoinType.LEFT || isAsof) {
                throw new QueryException(
                        SqlState.NOT_SUPPORTED,
                        "In a RIGHT, FULL or ASOF join, a sub-query in ON may refer to one side only");
            }
            return lateral(join, left, on, context.arguments(), context);
        }

        // A sub-query becomes a column of the side that it refers to.
        ExpressionLowering ofLeft = new ExpressionLowering(context, left);
        ExpressionLowering ofRight = new ExpressionLowering(
                context, right, concat(Collections.nCopies(leftWidth, Constant.NULL), right.columns()));
        Map<RexCall, Integer> places = new LinkedHashMap<>();
        for (RexCall call : subQueries) {
            places.put(
                    call,
                    usesRight(call, leftWidth) ? right.place(ofRight.lower(call)) : left.place(ofLeft.lower(call)));
        }
        PlanBuilder pairs = new PlanBuilder(of(JoinType.INNER, left.plan(), right.plan(), Constant.TRUE));
        List<Expression> outputs = concat(
                pairs.columns().subList(0, leftWidth),
                pairs.columns().subList(left.width(), left.width() + rightWidth));
        ExpressionLowering ofPairs = new ExpressionLowering(context, pairs, outputs);
        places.forEach((call, place) ->
                ofPairs.define(call, pairs.column(usesRight(call, leftWidth) ? left.width() + place : place)));
        if (isAsof) {
            Expression condition =
                    ofPairs.condition(((RexCall) on).getOperands().get(0));
            return new AsofJoins(left, right).join(type == JoinType.LEFT, condition, outputs);
        }
        return new PlanBuilder(of(type, left.plan(), right.plan(), ofPairs.condition(on))).project(outputs);
    }

    /** Makes the right side, filtered by the condition, a sub-query that sees the left columns. */
    private static Plan lateral(
            Join join, PlanBuilder left, RexNode on, List<Expression> ownArguments, Context context) {
        JoinType type = typeOf(join);
        List<Expression> leftColumns = left.columns();
        if (type == JoinType.RIGHT || type == JoinType.FULL) {
            throw new QueryException(
                    SqlState.INVALID_QUERY, "The right side of a RIGHT or FULL join cannot refer to the left");
        }
        List<Expression> arguments = concat(concat(ownArguments, context.arguments()), leftColumns);
        Context inside = context.inside(arguments);
        PlanBuilder right = new PlanBuilder(Lowering.lower(join.getRight(), inside));
        int rightWidth = right.width();
        // The condition belongs to the enclosing query, so the arguments that it names are that query's.
        int firstLeft = arguments.size() - leftColumns.size();
        Context ofCondition = inside.seeing(inside.arguments().subList(ownArguments.size(), firstLeft));
        new ExpressionLowering(
                        ofCondition,
                        right,
                        concat(inside.arguments().subList(firstLeft, arguments.size()), right.columns()))
                .filterBy(on);
        List<Expression> added = new Attachment(left, arguments).join(type, right.firstColumns(rightWidth));
        // Calcite counts the right columns of a semi or anti join too, though nothing can name them.
        return left.project(
                concat(leftColumns, type.keepsRight() ? added : Collections.nCopies(rightWidth, Constant.NULL)));
    }

    private static boolean usesLeft(RexNode node, int leftWidth) {
        return RelOptUtil.InputFinder.bits(node).intersects(ImmutableBitSet.range(leftWidth));
    }

    private static boolean usesRight(RexNode node, int leftWidth) {
        return RelOptUtil.InputFinder.bits(node).length() > leftWidth;
    }

    private static JoinType typeOf(Join join) {
        Meaning marker = OpaqueOperators.meaningOf(join.getCondition());
        if (marker == Meaning.Marker.SEMI || marker == Meaning.Marker.ANTI) {
            return marker == Meaning.Marker.SEMI ? JoinType.SEMI : JoinType.ANTI;
        }
        return switch (join.getJoinType()) {
            case INNER -> JoinType.INNER;
            case LEFT -> JoinType.LEFT;
            case RIGHT -> JoinType.RIGHT;
            case FULL -> JoinType.FULL;
            default ->
                throw new QueryException(SqlState.NOT_SUPPORTED, join.getJoinType() + " joins are not supported");
        };
    }
}
