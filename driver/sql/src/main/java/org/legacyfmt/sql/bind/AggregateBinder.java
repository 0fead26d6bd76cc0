package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.sql.aggregate.AggregateForm;
import org.legacyfmt.sql.aggregate.Aggregates;
import org.legacyfmt.sql.aggregate.Windows;
import org.legacyfmt.sql.syntax.StandIn;

/** Binds the call of an aggregate or a window function, with its DISTINCT, ORDER BY, FILTER and IGNORE NULLS. */
record AggregateBinder(ExpressionBinder expressions) {
    /** The parser wraps a call in one of these for each clause after it. */
    static final ImmutableSet<SqlKind> CLAUSES = ImmutableSet.of(
            SqlKind.OVER, SqlKind.FILTER, SqlKind.WITHIN_GROUP, SqlKind.IGNORE_NULLS, SqlKind.RESPECT_NULLS);

    static boolean handles(SqlCall call) {
        String name = ExpressionBinder.nameOf(call);
        return call.isA(CLAUSES)
                || Aggregates.names().contains(name)
                || Windows.names().contains(name);
    }

    /** With conditions to add to its FILTER. */
    BoundExpression bind(SqlCall whole, List<BoundExpression> moreFilters) {
        Binder binder = expressions.binder();
        SqlCall call = whole;
        while (call.isA(CLAUSES) && call.operand(0) instanceof SqlCall inner) {
            call = inner;
        }
        String name = ExpressionBinder.nameOf(call);
        SqlNode over = clause(whole, SqlKind.OVER);
        checkName(name, over != null, call);

        // An aggregate's operands are over the rows before grouping, and a window function's over those after it.
        ExpressionBinder ofOperands =
                (over == null ? expressions.seeingOnly(column -> true) : expressions).allowingSets(false);
        List<BoundExpression> operands = new ArrayList<>();
        for (SqlNode argument : call.getOperandList()) {
            boolean isStar = argument instanceof SqlIdentifier star && star.isStar() && star.names.size() == 1;
            if (!(isStar && name.equals("count"))) {
                operands.add(new CallBinder(ofOperands).argument(name, argument));
            }
        }
        int arity = operands.size();
        List<OrderKey> order = clause(whole, SqlKind.WITHIN_GROUP) instanceof SqlNodeList keys
                ? OrderKey.bind(keys, key -> List.of(ofOperands.bind(key)))
                : List.of();
        operands.addAll(OrderKey.values(order));
        SqlNode filter = clause(whole, SqlKind.FILTER);
        List<BoundExpression> filters =
                filter == null ? moreFilters : concat(List.of(ofOperands.condition(filter)), moreFilters);
        if (!filters.isEmpty()) {
            operands.add(binder.types().call("and", filters.get(0).position(), filters));
        }
        SqlLiteral quantifier = call.getFunctionQuantifier();
        AggregateForm form = new AggregateForm(
                name,
                arity,
                quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT,
                OrderKey.directions(order),
                !filters.isEmpty(),
                clause(whole, SqlKind.IGNORE_NULLS) != null);
        BoundExpression bound = over == null
                ? binder.types().aggregate(form, expressions.scope().level(), whole.getParserPosition(), operands)
                : new WindowBinder(ofOperands).bind(form, operands, over, whole.getParserPosition());
        if (!BoundExpression.find(bound.operands(), Operation.Window.class).isEmpty()) {
            throw binder.error(SqlState.INVALID_QUERY, "A window function cannot be inside " + name, call);
        }
        return bound;
    }

    private void checkName(String name, boolean hasOver, SqlCall call) {
        if (Aggregates.names().contains(name) || (hasOver && Windows.names().contains(name))) {
            return;
        }
        if (Windows.names().contains(name)) {
            throw expressions.binder().error(SqlState.INVALID_QUERY, name + " needs an OVER clause", call);
        }
        if (StandIn.of(call) != null) {
            throw expressions.binder().error(SqlState.INVALID_QUERY, "Expected an aggregate or window function", call);
        }
        new CallBinder(expressions).requireScalar(name, call);
        throw expressions
                .binder()
                .error(SqlState.INVALID_QUERY, name + " is not an aggregate or window function", call);
    }

    /** The contents of a clause of this kind, or for one without any, the call before it. */
    private static @Nullable SqlNode clause(SqlNode node, SqlKind kind) {
        if (!node.isA(CLAUSES) || !(node instanceof SqlCall call)) {
            return null;
        }
        return call.getKind() == kind ? call.operand(call.operandCount() - 1) : clause(call.operand(0), kind);
    }
}
