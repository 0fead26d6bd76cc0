package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.sql.bind.Meaning.Quantifier;

/** Closes a sub-query, has Calcite convert it on its own, and gives the call that stands for it. */
record SubQueryRewriter(Binder binder, NameScope scope, ExpressionRewriter expressions) {

    /** A sub-query that is compared with nothing. */
    SqlNode of(Quantifier quantifier, SqlNode query) {
        return subQuery(quantifier, Comparison.EQUAL, List.of(), () -> query(query));
    }

    SqlNode in(SqlNode value, SqlNode query) {
        return subQuery(Quantifier.ANY, Comparison.EQUAL, fields(value), () -> query(query));
    }

    SqlNode quantified(SqlCall call) {
        SqlKind kind = ((SqlQuantifyOperator) call.getOperator()).comparisonKind;
        Comparison comparison = Comparison.bySymbol(kind.sql).orElseThrow();
        SqlNode candidates = call.operand(1);
        Supplier<Relation> query = () -> candidates instanceof SqlNodeList list ? elements(list) : query(candidates);
        Quantifier quantifier = call.getKind() == SqlKind.ALL ? Quantifier.ALL : Quantifier.ANY;
        return subQuery(quantifier, comparison, fields(call.operand(0)), query);
    }

    private List<SqlNode> fields(SqlNode value) {
        return expressions.rewriteAll(
                value.getKind() == SqlKind.ROW ? ((SqlCall) value).getOperandList() : List.of(value));
    }

    private Relation elements(SqlNodeList list) {
        if (list.size() == 1 && list.get(0).isA(SqlKind.QUERY)) {
            return query(list.get(0));
        }
        SqlNode array = list.size() == 1
                ? expressions.rewrite(list.get(0))
                : expressions.function("array", list, expressions.rewriteAll(list));
        SqlNode known = binder.call("$candidates", list.getParserPosition(), List.of(array));
        SqlNode element = binder.call(Meaning.Marker.UNNEST, list.getParserPosition(), List.of(known));
        return new Relation(Selects.of(List.of(element), null), Relation.computed(List.of("element")));
    }

    private Relation query(SqlNode query) {
        return new Queries(binder, scope).rewrite(query);
    }

    private SqlNode subQuery(
            Quantifier quantifier, Comparison comparison, List<SqlNode> values, Supplier<Relation> query) {
        Captures.Closed<Relation> closed = binder.captures().close(query);
        List<SqlNode> operands = new ArrayList<>(values);
        operands.addAll(closed.arguments());
        RelNode relation = binder.convertSubQuery(closed.result());
        return binder.call(
                new Meaning.SubQuery(quantifier, comparison, values.size(), relation), SqlParserPos.ZERO, operands);
    }
}
