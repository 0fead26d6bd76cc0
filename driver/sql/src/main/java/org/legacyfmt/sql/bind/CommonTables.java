package org.legacyfmt.sql.bind;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.syntax.StandIn;

/**
 * Binds the WITH queries of a statement, each once. One that needs nothing from where it stands is defined around the
 * whole statement, out of the way of decorrelation. Any other is put in the place of each use, unless it is volatile.
 */
final class CommonTables {
    private final Binder binder;
    private final Map<Integer, Definition> hoisted = new LinkedHashMap<>();
    private final Set<String> openRecursions = new HashSet<>();
    private int lastId;

    private record Definition(int id, String name, Plan.Materialization materialization, Plan query) {
        Plan around(Plan body) {
            return new Plan.With(id, name, materialization, query, body);
        }
    }

    CommonTables(Binder binder) {
        this.binder = binder;
    }

    Relation bind(SqlWith with, NameScope outer, Function<NameScope, Relation> body) {
        List<SqlWithItem> items = with.withList.stream()
                .map(SqlWithItem.class::cast)
                .filter(item -> StandIn.of(item.name) == null)
                .toList();
        List<Definition> local = new ArrayList<>();
        NameScope scope = outer;
        for (int i = 0; i < items.size(); i++) {
            scope = scope.with(define(with, items.subList(i, items.size()), scope, local));
        }
        Relation result = body.apply(scope);
        return result.withPlan(around(local, result.plan()));
    }

    /** Makes a volatile, uncorrelated sub-query a WITH query, since the plan of IN, ANY or ALL reads it more than once. */
    Plan drawnOnce(Plan subquery, NameScope scope) {
        if (Plans.isDeterministic(subquery)
                || !scope.correlation().arguments().isEmpty()
                || readsEnclosingQuery(subquery)) {
            return subquery;
        }
        Definition definition = new Definition(++lastId, "sub-query", Plan.Materialization.DEFAULT, subquery);
        hoisted.put(definition.id(), definition);
        return Plan.CteScan.of(definition.id(), definition.name(), subquery.types());
    }

    Plan defineAround(Plan statement) {
        return around(List.copyOf(hoisted.values()), statement);
    }

    /** Binds the first of the remaining items of a WITH. */
    private NameScope.CommonTable define(
            SqlWith clause, List<SqlWithItem> remaining, NameScope outer, List<Definition> local) {
        SqlWithItem item = remaining.get(0);
        String name = item.name.getSimple();
        int id = ++lastId;
        StandIn hint =
                item.query instanceof SqlWith marked ? StandIn.of(((SqlWithItem) marked.withList.get(0)).name) : null;
        SqlNode query = hint == null ? item.query : ((SqlWith) item.query).body;
        NameScope inner = outer.inSubquery();
        int sourcesBefore = binder.countSources(0);
        Relation relation = item.recursive.booleanValue()
                ? recursive(remaining, query, inner, name + "#" + id)
                : renamed(item, new QueryBinder(binder, inner).bind(query));
        int sources = binder.countSources(0) - sourcesBefore;

        Plan plan = relation.plan();
        boolean isClosed = inner.correlation().arguments().isEmpty() && !readsEnclosingQuery(plan);
        if (!isClosed && Plans.isDeterministic(plan)) {
            return new NameScope.CommonTable(name, clause, user -> {
                binder.countSources(sources);
                return relation.withPlan(inner.correlation().move(plan, user.correlation()));
            });
        }
        Definition definition = new Definition(
                id, name, materialization(hint), inner.correlation().move(plan, outer.correlation()));
        if (isClosed) {
            hoisted.put(id, definition);
        } else {
            local.add(definition);
        }
        Relation scan = relation.withPlan(Plan.CteScan.of(id, name, plan.types()));
        return new NameScope.CommonTable(name, clause, user -> scan);
    }

    private Relation recursive(List<SqlWithItem> remaining, SqlNode query, NameScope outer, String workTable) {
        SqlWithItem item = remaining.get(0);
        // RECURSIVE puts these names in scope before they can be used, and they must not come to mean stored tables.
        NameScope scope = outer;
        for (SqlWithItem unready : remaining.subList(isUnion(query) ? 0 : 1, remaining.size())) {
            scope = scope.with(new NameScope.CommonTable(unready.name.getSimple(), item, user -> {
                throw binder.error(
                        SqlState.NOT_SUPPORTED,
                        "A recursive query may name earlier ones, and itself only after its last UNION, which takes no WITH, ORDER BY or LIMIT",
                        unready.name);
            }));
        }
        if (query.getKind() != SqlKind.UNION) {
            return renamed(item, new QueryBinder(binder, scope).bind(query));
        }
        SqlCall union = (SqlCall) query;
        Relation seed = renamed(item, new QueryBinder(binder, scope).bind(union.operand(0)));
        openRecursions.add(workTable);
        Relation whole = new RecursionBinder(binder, scope, item.name, workTable).bind(union, seed);
        openRecursions.remove(workTable);
        return whole;
    }

    private boolean readsEnclosingQuery(Plan plan) {
        if (plan instanceof Plan.WorkTable table) {
            return openRecursions.contains(table.name());
        }
        if (plan instanceof Plan.CteScan scan) {
            return !hoisted.containsKey(scan.id());
        }
        return plan.inputs().stream().anyMatch(this::readsEnclosingQuery);
    }

    private Relation renamed(SqlWithItem item, Relation query) {
        List<String> labels = item.columnList == null ? List.of() : SqlIdentifier.simpleNames(item.columnList);
        return binder.at(item.name.getParserPosition(), () -> query.renamed(item.name.getSimple(), labels));
    }

    private static boolean isUnion(SqlNode query) {
        if (query instanceof SqlOrderBy ordered) {
            return isUnion(ordered.query);
        }
        return query instanceof SqlWith with ? isUnion(with.body) : query.getKind() == SqlKind.UNION;
    }

    private static Plan.Materialization materialization(@Nullable StandIn hint) {
        return hint == StandIn.MATERIALIZED
                ? Plan.Materialization.ALWAYS
                : hint == StandIn.NOT_MATERIALIZED ? Plan.Materialization.NEVER : Plan.Materialization.DEFAULT;
    }

    private static Plan around(List<Definition> definitions, Plan body) {
        Plan plan = body;
        for (Definition definition : Lists.reverse(definitions)) {
            plan = definition.around(plan);
        }
        return plan;
    }
}
