package org.legacyfmt.sql.bind;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;

/** Rewrites a query of any form: SELECT, VALUES, a set operation or WITH. */
record Queries(Binder binder, NameScope scope) {

    Relation rewrite(SqlNode query) {
        if (query instanceof SqlOrderBy ordered) {
            return ordered(ordered);
        }
        if (query instanceof SqlSelect select) {
            return select(select, null);
        }
        if (query instanceof SqlWith with) {
            return within(with).rewrite(with.body);
        }
        if (query.isA(SqlKind.SET_QUERY) && query instanceof SqlCall operation) {
            return combine(operation, rewrite(operation.operand(0)), rewrite(operation.operand(1)));
        }
        if (query.getKind() == SqlKind.VALUES) {
            return values((SqlCall) query);
        }
        throw binder.error(SqlState.SYNTAX_ERROR, "Expected a query", query);
    }

    /** Selects all the columns of a FROM clause. */
    private Relation allOf(From from, @Nullable SqlOrderBy order) {
        SqlSelect all = new SqlSelect(
                ZERO,
                null,
                SqlNodeList.of(SqlIdentifier.star(ZERO)),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
        return new SelectClauses(binder, scope, from, all).rewrite(order);
    }

    private Relation ordered(SqlOrderBy ordered) {
        if (ordered.query instanceof SqlWith with) {
            return within(with)
                    .ordered(new SqlOrderBy(ZERO, with.body, ordered.orderList, ordered.offset, ordered.fetch));
        }
        return ordered.query instanceof SqlSelect select
                ? select(select, ordered)
                : allOf(Sources.of(binder, rewrite(ordered.query), "", List.of()), ordered);
    }

    private Relation select(SqlSelect select, @Nullable SqlOrderBy order) {
        SqlNode typed = select.getFrom();
        From from = typed == null ? From.NOTHING : new Sources(binder, scope).rewrite(typed);
        return new SelectClauses(binder, scope, from, select).rewrite(order);
    }

    private Relation combine(SqlCall operation, Relation first, Relation second) {
        requireSameWidth(first.columns().size(), second.columns().size(), operation.operand(1));
        return new Relation(
                operation.getOperator().createCall(ZERO, first.node(), second.node()),
                Relation.computed(first.labels()));
    }

    private Relation values(SqlCall values) {
        ExpressionRewriter expressions = ExpressionRewriter.of(binder, scope);
        int width = values.<SqlCall>operand(0).operandCount();
        List<SqlNode> rows = new ArrayList<>();
        for (SqlNode row : values.getOperandList()) {
            List<SqlNode> fields = ((SqlCall) row).getOperandList();
            requireSameWidth(width, fields.size(), row);
            rows.add(SqlStdOperatorTable.ROW.createCall(ZERO, expressions.rewriteAll(fields)));
        }
        List<String> labels =
                IntStream.range(0, width).mapToObj(index -> "col" + index).toList();
        return new Relation(SqlStdOperatorTable.VALUES.createCall(ZERO, rows), Relation.computed(labels));
    }

    private void requireSameWidth(int expected, int width, SqlNode place) {
        if (width != expected) {
            throw binder.error(
                    SqlState.INVALID_QUERY,
                    "Expected " + expected + " column(s), as before, but there are " + width,
                    place);
        }
    }

    private Queries within(SqlWith with) {
        Queries queries = this;
        List<SqlWithItem> items =
                with.withList.stream().map(SqlWithItem.class::cast).toList();
        for (int i = 0; i < items.size(); i++) {
            SqlWithItem item = items.get(i);
            Queries before = queries;
            List<SqlWithItem> unready = items.subList(isUnion(item.query) ? i : i + 1, items.size());
            queries = queries.with(
                    item, () -> (item.recursive.booleanValue() ? before.refusing(unready) : before).commonTable(item));
        }
        return queries;
    }

    /** RECURSIVE puts these names in scope before they can be used, and they must not come to mean stored tables. */
    private Queries refusing(List<SqlWithItem> items) {
        Queries queries = this;
        for (SqlWithItem item : items) {
            queries = queries.with(item, () -> {
                throw binder.error(
                        SqlState.NOT_SUPPORTED,
                        "A recursive query may name earlier ones, and itself only after its last UNION, which takes no WITH, ORDER BY or LIMIT",
                        item.name);
            });
        }
        return queries;
    }

    private Queries with(SqlWithItem item, Supplier<Relation> use) {
        return new Queries(binder, scope.with(new NameScope.CommonTable(item.name.getSimple(), use)));
    }

    private Relation commonTable(SqlWithItem item) {
        return item.recursive.booleanValue() && item.query.getKind() == SqlKind.UNION
                ? recursive(item, (SqlCall) item.query)
                : named(item, rewrite(item.query));
    }

    private static boolean isUnion(SqlNode query) {
        if (query instanceof SqlOrderBy ordered) {
            return isUnion(ordered.query);
        }
        return query instanceof SqlWith with ? isUnion(with.body) : query.getKind() == SqlKind.UNION;
    }

    private Relation recursive(SqlWithItem item, SqlCall union) {
        Relation seed = named(item, rewrite(union.operand(0)));
        String name = binder.newAlias().getSimple();
        int level = binder.captures().level();
        List<SqlNode> uses = new ArrayList<>();
        Supplier<Relation> itself = () -> {
            if (binder.captures().level() != level || !uses.isEmpty()) {
                throw binder.error(
                        SqlState.NOT_SUPPORTED,
                        "A recursive query may name itself only once, and not in a sub-query",
                        item.name);
            }
            uses.add(new SqlIdentifier(name, ZERO));
            return new Relation(uses.get(0), Relation.computed(seed.labels()));
        };
        Relation whole = combine(union, seed, with(item, itself).rewrite(union.operand(1)));
        if (uses.isEmpty()) {
            return whole;
        }
        SqlWithItem definition = new SqlWithItem(
                ZERO, new SqlIdentifier(name, ZERO), null, whole.node(), SqlLiteral.createBoolean(true, ZERO));
        Relation body = allOf(
                Sources.of(binder, new Relation(new SqlIdentifier(name, ZERO), whole.columns()), "", List.of()), null);
        return new Relation(new SqlWith(ZERO, SqlNodeList.of(definition), body.node()), whole.columns());
    }

    private static Relation named(SqlWithItem item, Relation query) {
        return item.columnList == null
                ? query
                : query.renamed(item.name.getSimple(), SqlIdentifier.simpleNames(item.columnList));
    }
}
