package org.legacyfmt.sql.bind;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a part of a query can use.
 *
 * @param level how many sub-queries enclose the FROM clause
 */
record NameScope(@Nullable NameScope parent, From from, List<CommonTable> commonTables, int level) {
    static final NameScope EMPTY = new NameScope(null, From.NOTHING, List.of(), 0);

    /** A query of WITH. It is rewritten anew for each use. */
    record CommonTable(String name, Supplier<Relation> use) {}

    NameScope with(From inner, int innerLevel) {
        return new NameScope(this, inner, List.of(), innerLevel);
    }

    NameScope with(CommonTable table) {
        return new NameScope(this, From.NOTHING, List.of(table), level);
    }

    /** This scope and then the enclosing ones. */
    List<NameScope> outward() {
        return Stream.iterate(this, Objects::nonNull, NameScope::parent).toList();
    }

    Optional<CommonTable> commonTable(String name) {
        List<CommonTable> all =
                outward().stream().flatMap(scope -> scope.commonTables.stream()).toList();
        return matching(all, CommonTable::name, name).stream().findFirst();
    }

    /** Those spelled exactly so, or if there are none, those that differ only in case. */
    static <T> List<T> matching(List<T> candidates, Function<T, String> nameOf, String name) {
        List<T> anyCase = candidates.stream()
                .filter(each -> nameOf.apply(each).equalsIgnoreCase(name))
                .toList();
        List<T> exact =
                anyCase.stream().filter(each -> nameOf.apply(each).equals(name)).toList();
        return exact.isEmpty() ? anyCase : exact;
    }
}
