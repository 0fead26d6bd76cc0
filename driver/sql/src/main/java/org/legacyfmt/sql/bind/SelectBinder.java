package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.legacyfmt.plan.Sequences.concat;
import static org.legacyfmt.plan.Sequences.last;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;
import org.legacyfmt.sql.aggregate.Groupings;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.syntax.StandIn;

/** Binds the clauses of one SELECT after its FROM, and plans them in SQL's order of evaluation. */
final class SelectBinder {
    private final Binder binder;
    private final NameScope scope;
    private final SelectList list;
    private final ExpressionBinder expressions;

    SelectBinder(Binder binder, NameScope scope, List<SqlNode> namedWindows) {
        this.binder = binder;
        this.scope = scope;
        this.list = new SelectList(binder, scope);
        this.expressions = ExpressionBinder.of(binder, scope, list, namedWindows);
    }

    /** Orders and limits all the columns of a query that is not a SELECT. */
    Relation bindAll(SqlNode query, List<SqlNode> tail) {
        SqlParserPos position = query.getParserPosition();
        SqlNodeList all = SqlNodeList.of(SqlIdentifier.star(position));
        return bind(
                new SqlSelect(position, null, all, null, null, null, null, null, null, null, null, null, null), tail);
    }

    /** With the keys of ORDER BY, among which the row limits stand. */
    Relation bind(SqlSelect select, List<SqlNode> tail) {
        List<SqlNode> items = new ArrayList<>(select.getSelectList());
        List<SqlNode> typedDistinctOn = StandIn.of(items.get(0)) == StandIn.DISTINCT_ON
                ? ((SqlCall) items.remove(0)).getOperandList()
                : List.of();
        List<String> texts = binder.statement().selectItems(select);
        ExpressionBinder ofItems = expressions.allowingSets(true);
        for (int i = 0; i < items.size(); i++) {
            list.add(items.get(i), i < texts.size() ? texts.get(i) : "col" + i, ofItems);
        }
        List<BoundExpression> where = condition(expressions, select.getWhere());
        GroupBy group = GroupBy.bind(requireNonNullElse(select.getGroup(), List.of()), list, ofItems);
        ExpressionBinder afterGrouping = expressions.seeingOnly(group::uses);
        List<BoundExpression> having = condition(afterGrouping, select.getHaving());
        List<BoundExpression> qualify = condition(afterGrouping, select.getQualify());
        Function<SqlNode, BoundExpression> outputKey = key -> list.outputKey(key)
                .orElseGet(() -> afterGrouping.allowingSets(true).bind(key));
        List<BoundExpression> distinctOn =
                typedDistinctOn.stream().map(outputKey).toList();
        List<OrderKey> order = OrderKey.bind(
                tail.stream().filter(key -> !RowLimit.isPart(key)).toList(),
                key -> StandIn.of(key) == StandIn.ALL ? list.values() : List.of(outputKey.apply(key)));
        RowLimit limit = RowLimit.bind(
                binder,
                requireNonNull(scope.parent()),
                tail.stream().filter(RowLimit::isPart).toList());
        if (limit.withTies() && order.isEmpty()) {
            throw binder.error(SqlState.SYNTAX_ERROR, "WITH TIES needs ORDER BY", last(tail));
        }

        List<BoundExpression> outputs = withKeys(concat(OrderKey.values(order), distinctOn), select.isDistinct());
        ExpressionPlanner planner = new ExpressionPlanner(binder, scope);
        planner.filter(where);
        List<BoundExpression> aggregates = GroupBy.aggregates(concat(outputs, concat(having, qualify)), scope.level());
        if (select.getGroup() != null || !having.isEmpty() || !aggregates.isEmpty()) {
            planner = group.plan(planner, aggregates);
            planner.filter(having);
        }
        planner.addWindowsAndSets(concat(outputs, qualify));
        planner.filter(qualify);
        Plan projected =
                planner.rows().project(outputs.stream().map(planner::planWhole).toList());
        Plan plan = finish(
                select.isDistinct() ? Groupings.distinct(projected) : projected, outputs, distinctOn, order, limit);
        return new Relation(plan, fields(plan.types(), group));
    }

    /** The selected values, and then the keys that are not among them. */
    private List<BoundExpression> withKeys(List<BoundExpression> keys, boolean isDistinct) {
        List<BoundExpression> outputs = new ArrayList<>(list.values());
        for (BoundExpression key : keys) {
            if (!outputs.contains(key)) {
                if (isDistinct) {
                    throw binder.error(
                            SqlState.INVALID_QUERY,
                            "With DISTINCT, a key of ORDER BY must be in the select list",
                            key.position());
                }
                outputs.add(key);
            }
        }
        return outputs;
    }

    /** DISTINCT ON keeps the first row of each group in the query's order. */
    private Plan finish(
            Plan projected,
            List<BoundExpression> outputs,
            List<BoundExpression> distinctOn,
            List<OrderKey> order,
            RowLimit limit) {
        PlanBuilder rows = new PlanBuilder(projected);
        Function<BoundExpression, Expression> column = value -> rows.column(outputs.indexOf(value));
        List<SortKey> keys = order.stream()
                .map(key -> rows.placeSortKey(column.apply(key.value()), key.direction()))
                .toList();
        if (!distinctOn.isEmpty()) {
            Expression number = rows.number(
                    WindowCall.Rank.ROW_NUMBER, distinctOn.stream().map(column).toList(), keys);
            rows.filter(Comparisons.compare(Comparison.EQUAL, number, Constant.of(1)));
        }
        return limit.apply(rows, keys, list.items().size());
    }

    private List<Field> fields(List<DataType> types, GroupBy group) {
        List<Field> fields = new ArrayList<>();
        for (SelectList.Item item : list.items()) {
            boolean nullable = item.value().nullable() || group.mayNull(item.value());
            fields.add(new Field(
                    item.label(),
                    item.defaultName(),
                    fields.size(),
                    types.get(fields.size()),
                    nullable,
                    item.origin(),
                    false));
        }
        return fields;
    }

    private static List<BoundExpression> condition(ExpressionBinder expressions, @Nullable SqlNode clause) {
        return clause == null ? List.of() : List.of(expressions.condition(clause));
    }
}
