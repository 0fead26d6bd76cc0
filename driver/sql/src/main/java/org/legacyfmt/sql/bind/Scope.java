package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.sql.Names;

/** The names that a part of a query can use: its own FROM clause or WITH query, and then those around it. */
record Scope(@Nullable Scope parent, From from, @Nullable CommonTable commonTable, Correlation correlation) {
    /** A query of WITH, which gives its rows to the scope that names it. */
    record CommonTable(String name, Function<Scope, Relation> use) {}

    static Scope outermost() {
        return new Scope(null, From.NOTHING, null, new Correlation(0));
    }

    Scope with(From inner) {
        return new Scope(this, inner, null, correlation);
    }

    Scope with(CommonTable table) {
        return new Scope(this, From.NOTHING, table, correlation);
    }

    Scope inSubquery() {
        return new Scope(this, From.NOTHING, null, new Correlation(level() + 1));
    }

    int level() {
        return correlation.level();
    }

    /** This scope and then the enclosing ones. */
    List<Scope> outward() {
        List<Scope> scopes = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.parent) {
            scopes.add(scope);
        }
        return scopes;
    }

    Optional<CommonTable> findCommonTable(String name) {
        List<CommonTable> all = outward().stream()
                .map(Scope::commonTable)
                .filter(Objects::nonNull)
                .toList();
        return Names.matching(all, CommonTable::name, name).stream().findFirst();
    }
}
