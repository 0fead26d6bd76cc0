package org.legacyfmt.sql.bind;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;

/** Rewrites the clauses of one SELECT but its FROM. */
final class SelectClauses {
    private static final ImmutableSet<SqlKind> GROUPINGS =
            ImmutableSet.of(SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS, SqlKind.ROW);
    private static final int MAX_GROUPING_SETS = 4096;

    private final Binder binder;
    private final From from;
    private final SqlSelect typed;
    private final SelectList list;
    private final ExpressionRewriter expressions;

    SelectClauses(Binder binder, Scope outer, From from, SqlSelect typed) {
        Scope scope = outer.with(from, binder.captures().level());
        this.binder = binder;
        this.from = from;
        this.typed = typed;
        this.list = new SelectList(binder, new Columns(binder, scope));
        this.expressions = new ExpressionRewriter(binder, scope, list, typed.getWindowList(), column -> true);
    }

    Relation rewrite(@Nullable SqlOrderBy ordered) {
        List<SqlNode> items = new ArrayList<>(typed.getSelectList());
        SqlCall distinctOn = isCall(items.get(0), "$distinct_on") ? (SqlCall) items.remove(0) : null;
        List<String> texts = binder.statement().selectItems(typed);
        for (int i = 0; i < items.size(); i++) {
            list.add(items.get(i), i < texts.size() ? texts.get(i) : "col" + i, expressions);
        }
        if (list.items().isEmpty()) {
            throw binder.error(SqlState.INVALID_QUERY, "The select list has no columns", typed);
        }
        SqlSelect select = Selects.of(list.values(), from.node());
        select.setWhere(condition(expressions, typed.getWhere()));
        SqlNodeList group = groupKeys();
        select.setGroupBy(group);
        ExpressionRewriter afterGrouping =
                expressions.seeingOnly(column -> group != null && group.stream().anyMatch(key -> uses(key, column)));
        select.setHaving(condition(afterGrouping, typed.getHaving()));
        List<OrderKey> order = ordered == null ? List.of() : orderKeys(ordered.orderList, afterGrouping);
        SqlNode qualify = condition(afterGrouping, typed.getQualify());
        if (distinctOn != null) {
            List<SqlNode> keys = distinctOn.getOperandList().stream()
                    .map(key -> outputKey(key, afterGrouping))
                    .toList();
            qualify = isFirstOf(keys, order, qualify);
        }
        select = new Finish(binder, select).with(qualify, typed.isDistinct(), order);
        if (ordered != null) {
            select.setOffset(ordered.offset);
            select.setFetch(ordered.fetch);
        }
        return new Relation(
                select,
                list.items().stream()
                        .map(item -> new Relation.Heading(item.label(), item.origin()))
                        .toList());
    }

    private @Nullable SqlNodeList groupKeys() {
        SqlNodeList group = typed.getGroup();
        if (group == null) {
            return null;
        }
        if (group.stream().mapToDouble(SelectClauses::countSets).reduce(1, (a, b) -> a * b) > MAX_GROUPING_SETS) {
throw binder.error(SqlState.TOO_COMPLEX, "GROUP BY makes more than " + MAX_GROUPING_SETS + " grouping sets", group);
}
boolean isAll = group.size() == 1 && isCall(group.get(0), "$all");
        Stream<SqlNode> keys = isAll
                ? list.values().stream()
                        .filter(value -> !ExpressionRewriter.spansRows(value)
                                && Captures.any(value, SqlIdentifier.class::isInstance))
                : group.stream().map(this::groupKey);
        return new SqlNodeList(keys.toList(), ZERO);
    }

    private SqlNode groupKey(SqlNode key) {
        if (key instanceof SqlNodeList) {
            return new SqlNodeList(ZERO);
        }
        if (key.isA(GROUPINGS) && key instanceof SqlCall call) {
            
            return call.getOperator()
                    .createCall(
                            key.getParserPosition(),
                            call.getOperandList().stream().map(this::groupKey).toList());
        }
        return list.numbered(key).orElseGet(() -> expressions.rewrite(key));
    }

    private static double countSets(SqlNode key) {
return switch (key.getKind()) {
case CUBE -> Math.pow(2, ((SqlCall) key).operandCount());
case ROLLUP -> ((SqlCall) key).operandCount() + 1;
case GROUPING_SETS -> ((SqlCall) key).getOperandList().stream().mapToDouble(SelectClauses::countSets).sum();
default -> 1;
};
}

private List<OrderKey> orderKeys(SqlNodeList keys, ExpressionRewriter rewriter) {
        return keys.stream()
                .map(OrderKey::of)
                .flatMap(key -> isCall(key.value(), "$all")
                        ? list.values().stream().map(key::on)
                        : Stream.of(key.on(outputKey(key.value(), rewriter))))
                .toList();
    }

    /** Here a bare name means a selected column first. */
    private SqlNode outputKey(SqlNode key, ExpressionRewriter rewriter) {
        return (key instanceof SqlIdentifier name ? list.labelled(name) : list.numbered(key))
                .orElseGet(() -> rewriter.rewrite(key));
    }

    /** DISTINCT ON keeps the first row of each group in the query's order, of those that QUALIFY keeps. */
    private SqlNode isFirstOf(List<SqlNode> keys, List<OrderKey> order, @Nullable SqlNode qualify) {
        if (qualify != null
                || Stream.concat(keys.stream(), order.stream().map(OrderKey::value))
                        .anyMatch(AggregateRewriter::hasWindow)) {
            throw binder.error(
                    SqlState.NOT_SUPPORTED,
                    "DISTINCT ON needs QUALIFY and the window functions of its keys to be in a sub-query",
                    typed);
        }
        return binder.condition(binder.call(
                "=", ZERO, List.of(AggregateRewriter.rowNumber(binder, keys, order), binder.constant(Constant.of(1)))));
    }

    private @Nullable SqlNode condition(ExpressionRewriter rewriter, @Nullable SqlNode condition) {
        return condition == null ? null : binder.condition(rewriter.rewrite(condition));
    }

    private static boolean uses(SqlNode key, SqlNode column) {
        return Captures.any(key, node -> node.equalsDeep(column, Litmus.IGNORE));
    }

    private static boolean isCall(SqlNode node, String name) {
        return node instanceof SqlCall call && call.getOperator().getName().equals(name);
    }
}
