package org.legacyfmt.sql.bind;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;

/** Rewrites the clauses of one SELECT but its FROM. */
final class SelectClauses {

    private final Binder binder;
    private final From from;
    private final SqlSelect typed;
    private final SelectList list;
    private final ExpressionRewriter expressions;

    SelectClauses(Binder binder, NameScope outer, From from, SqlSelect typed) {
        NameScope scope = outer.with(from, binder.captures().level());
        this.binder = binder;
        this.from = from;
        this.typed = typed;
        this.list = new SelectList(binder, new ColumnFinder(binder, scope));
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
        GroupBy group = new GroupBy(binder, list, expressions);
        select.setGroupBy(group.rewrite(typed.getGroup()));
        ExpressionRewriter afterGrouping = expressions.seeingOnly(group::uses);
        select.setHaving(condition(afterGrouping, typed.getHaving()));
        List<OrderKey> order = ordered == null ? List.of() : orderKeys(ordered.orderList, afterGrouping);
        SqlNode qualify = condition(afterGrouping, typed.getQualify());
        if (distinctOn != null) {
            List<SqlNode> keys = distinctOn.getOperandList().stream()
                    .map(key -> outputKey(key, afterGrouping))
                    .toList();
            qualify = isFirstOf(keys, order, qualify);
        }
        Stream.of(
                        list.values().stream(),
                        order.stream().map(OrderKey::value),
                        Stream.ofNullable(select.getHaving()),
                        Stream.ofNullable(qualify))
                .flatMap(values -> values)
                .forEach(group::checkGroupingCalls);
        select = new Finish(binder, select).with(qualify, typed.isDistinct(), order);
        if (ordered != null) {
            select.setOffset(rowCount(ordered.offset));
            select.setFetch(rowCount(ordered.fetch));
        }
        return new Relation(
                select,
                list.items().stream()
                        .map(item -> new Relation.Heading(item.label(), item.origin()))
                        .toList());
    }

    private @Nullable SqlNode rowCount(@Nullable SqlNode count) {
        return count instanceof SqlDynamicParam parameter
                ? new SqlDynamicParam(binder.statement().typedIndex(parameter), parameter.getParserPosition())
                : count;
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
                .orElseGet(() -> rewriter.rewriteKey(key));
    }

    /** DISTINCT ON keeps the first row of each group in the query's order, of those that QUALIFY keeps. */
    private SqlNode isFirstOf(List<SqlNode> keys, List<OrderKey> order, @Nullable SqlNode qualify) {
        if (qualify != null
                || list.values().stream().anyMatch(SelectClauses::hasUnnest)
                || Stream.concat(keys.stream(), order.stream().map(OrderKey::value))
                        .anyMatch(AggregateRewriter::hasWindow)) {
            throw binder.error(
                    SqlState.NOT_SUPPORTED,
                    "DISTINCT ON needs QUALIFY, UNNEST and the window functions of its keys to be in a sub-query",
                    typed);
        }
        return binder.condition(binder.call(
                "=", ZERO, List.of(AggregateRewriter.rowNumber(binder, keys, order), binder.constant(Constant.of(1)))));
    }

    private static boolean hasUnnest(SqlNode value) {
        return Captures.any(value, node -> OpaqueOperators.meaningOf(node) == Meaning.Marker.UNNEST);
    }

    private @Nullable SqlNode condition(ExpressionRewriter rewriter, @Nullable SqlNode condition) {
        return condition == null ? null : binder.condition(rewriter.rewrite(condition));
    }

    static boolean isCall(SqlNode node, String name) {
        return node instanceof SqlCall call && call.getOperator().getName().equals(name);
    }
}
