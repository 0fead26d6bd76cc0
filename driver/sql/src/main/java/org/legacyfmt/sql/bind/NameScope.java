package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.sql.Names;

/** The names that a part of a query can use: its own FROM clause or WITH query, and then those around it. */
record NameScope(
        @Nullable NameScope parent, From from, @Nullable CommonTable commonTable, Correlation correlation) {
    /** A query of WITH, which gives its rows to the scope that names it. */
    record CommonTable(String name, SqlNode clause, Function<NameScope, Relation> use) {}

    static NameScope outermost() {
        return new NameScope(null, From.NOTHING, null, new Correlation(0));
    }

    NameScope with(From inner) {
        return new NameScope(this, inner, null, correlation);
    }

    NameScope with(CommonTable table) {
        return new NameScope(this, From.NOTHING, table, correlation);
    }

    NameScope inSubquery() {
        return new NameScope(this, From.NOTHING, null, new Correlation(level() + 1));
    }

    int level() {
        return correlation.level();
    }

    /** This scope and then the enclosing ones. */
    List<NameScope> outward() {
        List<NameScope> scopes = new ArrayList<>();
        for (NameScope scope = this; scope != null; scope = scope.parent) {
            scopes.add(scope);
        }
        return scopes;
    }

    Optional<CommonTable> findCommonTable(String name) {
        List<CommonTable> all = outward().stream()
                .map(NameScope::commonTable)
                .filter(Objects::nonNull)
                .toList();
        // The nearest WITH that has the name in any case decides.
        return all.stream()
                .filter(table -> table.name().equalsIgnoreCase(name))
                .findFirst()
                .map(nearest -> all.stream()
                        .filter(table -> table.clause().equals(nearest.clause()))
                        .toList())
                .map(ofClause ->
                        Names.matching(ofClause, CommonTable::name, name).get(0));
    }
}
