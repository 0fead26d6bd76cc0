package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.collect.Lists;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Quantifier;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.aggregate.ResultType;
import org.legacyfmt.sql.decorrelate.DependentJoin;
import org.legacyfmt.sql.decorrelate.SubqueryKind;

/** Binds a sub-query in an expression, and the forms of ANY and ALL that take an array in its place. */
record SubqueryBinder(ExpressionBinder expressions) {
    private static final int LAMBDA_PARAMETER = -1;

    /** A sub-query that is compared with nothing. */
    BoundExpression bind(SubqueryKind kind, SqlNode query) {
        return subquery(kind, Comparison.EQUAL, List.of(), query);
    }

    BoundExpression compare(SubqueryKind kind, Comparison comparison, SqlNode value, SqlNode query) {
        BoundExpression compared = expressions.bind(value);
        return subquery(kind, comparison, compared.isCallOf("row") ? compared.operands() : List.of(compared), query);
    }

    BoundExpression quantified(SqlCall call) {
        Comparison comparison = Comparison.bySymbol(((SqlQuantifyOperator) call.getOperator()).comparisonKind.sql)
                .orElseThrow();
        boolean isAll = call.getKind() == SqlKind.ALL;
        SqlNode candidates = call.operand(1);
        if (candidates.isA(SqlKind.QUERY)) {
            return compare(isAll ? SubqueryKind.ALL : SubqueryKind.ANY, comparison, call.operand(0), candidates);
        }
        return expressions
                .binder()
                .types()
                .scalar(
                        new Operation.ArrayTest(isAll ? Quantifier.ALL : Quantifier.ANY, comparison.symbol(), false),
                        call.getParserPosition(),
                        List.of(expressions.bind(call.operand(0)), array(candidates)));
    }

    /** What stands in the brackets after ANY or ALL, as an array: a query, an array, or several values. */
    BoundExpression array(SqlNode candidates) {
        List<SqlNode> values = candidates instanceof SqlNodeList list
                ? list
                : candidates.getKind() == SqlKind.ROW ? ((SqlCall) candidates).getOperandList() : List.of(candidates);
        if (values.size() > 1) {
            return expressions
                    .binder()
                    .types()
                    .call("array", candidates.getParserPosition(), expressions.bindAll(values));
        }
        return values.get(0).isA(SqlKind.QUERY)
                ? bind(SubqueryKind.ARRAY, values.get(0))
                : expressions.allowingSets(false).bind(values.get(0));
    }

    /** A lambda's parameter hides a column of its name from a sub-query too. */
    private NameScope scopeWithLambdas() {
        List<Field> parameters = expressions.lambdas().stream()
                .flatMap(lambda -> lambda.keySet().stream())
                .distinct()
                .map(name -> Field.computed(name, LAMBDA_PARAMETER, DataType.NULL, true))
                .toList();
        return expressions.scope().with(new From(Plans.ONE_ROW, List.of(), parameters));
    }

    private BoundExpression subquery(
            SubqueryKind kind, Comparison comparison, List<BoundExpression> compared, SqlNode query) {
        Binder binder = expressions.binder();
        NameScope inner = scopeWithLambdas().inSubquery();
        Relation relation = new QueryBinder(binder, inner).bind(query);
        for (BoundExpression column :
                BoundExpression.find(inner.correlation().arguments(), Operation.InputColumn.class)) {
            if (((Operation.InputColumn) column.operation()).index() == LAMBDA_PARAMETER) {
                throw binder.error(
                        SqlState.NOT_SUPPORTED, "A sub-query cannot use a lambda's parameter", column.position());
            }
        }
        binder.limits().check(relation.plan());
        Plan plan = compared.isEmpty() ? relation.plan() : binder.commonTables().drawnOnce(relation.plan(), inner);
        List<DataType> types = Lists.transform(relation.fields(), Field::type);
        int expected = Math.max(1, compared.size());
        if (kind != SubqueryKind.EXISTS && types.size() != expected) {
            throw binder.error(
                    SqlState.INVALID_QUERY,
                    "The sub-query must have " + expected + " column(s), not " + types.size(),
                    query);
        }
        binder.types().meet(compared, types);
        ResultType result = switch (kind) {
            case SCALAR ->
                new ResultType(
                        types.get(0), relation.fields().get(0).nullable() || !DependentJoin.hasOneRow(relation.plan()));
            case ARRAY -> new ResultType(DataType.array(types.get(0)), false);
            case EXISTS -> new ResultType(DataType.BOOLEAN, false);
            case ANY, ALL -> new ResultType(DataType.BOOLEAN, true);
        };
        SqlParserPos position = query.getParserPosition();
        Operation operation = new Operation.Subquery(
                kind, comparison, compared.size(), plan, Plans.isDeterministic(relation.plan()) ? null : position);
        return binder.types().of(operation, concat(inner.correlation().arguments(), compared), result, position);
    }
}
