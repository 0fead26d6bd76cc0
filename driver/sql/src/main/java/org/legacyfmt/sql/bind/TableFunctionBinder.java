package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.last;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.syntax.StandIn;

/** Binds a function in FROM. It gives the elements of the array that is its value, or for UNNEST of its arguments. */
record TableFunctionBinder(Binder binder, NameScope scope) {
    static SqlCall function(SqlCall table) {
        SqlCall call = table.operand(0);
        return StandIn.of(call) == StandIn.WITH_ORDINALITY && call.operand(0) instanceof SqlCall numbered
                ? numbered
                : call;
    }

    Relation bind(SqlCall table, String alias) {
        SqlCall function = function(table);
        String name = ExpressionBinder.nameOf(function);
        ExpressionBinder expressions = ExpressionBinder.of(binder, scope);
        List<BoundExpression> arrays = name.equals("unnest")
                ? expressions.bindAll(function.getOperandList())
                : List.of(asArray(new CallBinder(expressions).call(function, Functions.returnsSet(name))));
        if (arrays.isEmpty()) {
            throw binder.error(SqlState.INVALID_QUERY, "UNNEST needs an array", function);
        }
        arrays.forEach(array -> binder.types().unnest(array, array.position()));
        PlanBuilder rows = new PlanBuilder(Plans.ONE_ROW);
        List<Expression> elements = rows.unnest(new ExpressionPlanner(binder, scope, rows).plan(arrays));

        List<String> columnNames = Functions.returnsSet(name) ? Functions.setColumns(name) : List.of();
        List<Expression> columns = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < Math.max(arrays.size(), columnNames.size()); i++) {
            columns.add(
                    columnNames.size() > 1
                            ? Functions.call("[]", List.of(elements.get(0), Constant.of(i + 1L)), binder.start())
                            : elements.get(i));
            String byAlias = i == 0 ? alias : alias + "_" + i;
            String label = columnNames.isEmpty() ? byAlias : columnNames.get(i);
            fields.add(Field.computed(label, i, columns.get(i).type(), true)
                    .named(label, columnNames.size() > 1 ? label : byAlias));
        }
        if (StandIn.of(table.operand(0)) == StandIn.WITH_ORDINALITY) {
            columns.add(last(elements));
            fields.add(
                    Field.computed("ordinality", fields.size(), last(elements).type(), false));
        }
        return new Relation(rows.project(columns), fields);
    }

    /** Any other value is one row. */
    private BoundExpression asArray(BoundExpression value) {
        Kind kind = value.type().kind();
        return kind == Kind.ARRAY || kind == Kind.NULL ? value : binder.types().call("array", value.position(), value);
    }
}
