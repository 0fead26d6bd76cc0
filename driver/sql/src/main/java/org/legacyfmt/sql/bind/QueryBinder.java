package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.syntax.StandIn;

/** Binds a query of any form: SELECT, VALUES, a set operation or WITH. */
record QueryBinder(Binder binder, NameScope scope) {
    Relation bind(SqlNode query) {
        binder.countSources(1);
        if (query instanceof SqlOrderBy ordered) {
            return ordered(ordered.query, ordered.orderList);
        }
        if (query instanceof SqlSelect || query instanceof SqlWith) {
            return ordered(query, List.of());
        }
        if (query.isA(SqlKind.SET_QUERY)) {
            return new SetOperationBinder(binder, scope).bind((SqlCall) query);
        }
        if (query.getKind() == SqlKind.VALUES) {
            return values((SqlCall) query);
        }
        throw binder.error(SqlState.SYNTAX_ERROR, "Expected a query", query);
    }

    private Relation ordered(SqlNode query, List<SqlNode> order) {
        if (query instanceof SqlWith with) {
            return binder.commonTables()
                    .bind(with, scope, inner -> new QueryBinder(binder, inner).ordered(with.body, order));
        }
        if (query instanceof SqlSelect select) {
            SqlNode typed = select.getFrom();
            From from = typed == null || StandIn.of(typed) == StandIn.NO_FROM
                    ? From.NOTHING
                    : new FromBinder(binder, scope).bind(typed);
            return new SelectBinder(binder, scope.with(from), select.getWindowList()).bind(select, order);
        }
        Relation unordered = bind(query);
        return order.isEmpty()
                ? unordered
                : new SelectBinder(binder, scope.with(From.of(unordered)), List.of()).bindAll(query, order);
    }

    private Relation values(SqlCall values) {
        ExpressionBinder expressions = ExpressionBinder.of(binder, scope);
        List<Relation> rows = new ArrayList<>();
        for (SqlNode row : values.getOperandList()) {
            List<BoundExpression> cells = expressions.bindAll(((SqlCall) row).getOperandList());
            List<Field> fields = new ArrayList<>();
            for (BoundExpression cell : cells) {
                int index = fields.size();
                fields.add(new Field(
                        "col" + index, "column" + (index + 1), index, cell.type(), cell.nullable(), List.of(), false));
            }
            PlanBuilder oneRow = new PlanBuilder(Plans.ONE_ROW);
            rows.add(new Relation(oneRow.project(new ExpressionPlanner(binder, scope, oneRow).plan(cells)), fields));
        }
        return new SetOperationBinder(binder, scope)
                .combine("VALUES", rows, values.getOperandList(), SetOperations::values);
    }
}
