package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.util.Util;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.error.SqlState;

/** Finds the column that a name means, in a query's own FROM clause or an enclosing one. */
final class ColumnFinder {
    private final Binder binder;
    private final NameScope scope;

    ColumnFinder(Binder binder, NameScope scope) {
        this.binder = binder;
        this.scope = scope;
    }

    Optional<Field> find(SqlIdentifier name) {
        for (NameScope each : scope.outward()) {
            Optional<List<Field>> candidates = fieldsOf(name, each);
            List<Field> found = NameScope.matching(candidates.orElse(List.of()), Field::name, Util.last(name.names));
            if (found.size() > 1) {
                throw binder.error(SqlState.AMBIGUOUS_NAME, "Column \"" + name + "\" is ambiguous", name);
            }
            if (!found.isEmpty()) {
                return Optional.of(passed(found.get(0), each));
            }
        }
        return Optional.empty();
    }

    /** Whether the query's own FROM clause has a column of this name. */
    boolean isOwn(SqlIdentifier name) {
        return !NameScope.matching(fieldsOf(name, scope).orElse(List.of()), Field::name, Util.last(name.names))
                .isEmpty();
    }

    /** The columns of {@code *} or {@code t.*}. */
    List<Field> expand(SqlIdentifier star) {
        if (star.names.size() == 1 && scope.from().node() == null) {
            throw binder.error(SqlState.INVALID_QUERY, "* needs a FROM clause", star);
        }
        for (NameScope each : scope.outward()) {
            Optional<List<Field>> fields = fieldsOf(star, each);
            if (fields.isPresent()) {
                return fields.get().stream()
                        .filter(field -> !field.hidden())
                        .map(field -> passed(field, each))
                        .toList();
            }
        }
        throw notFound(star, List.of());
    }

    QueryException notFound(SqlIdentifier name, List<String> aliases) {
        List<List<Field>> searched = scope.outward().stream()
                .flatMap(each -> fieldsOf(name, each).stream())
                .toList();
        if (searched.isEmpty()) {
            String table = name.skipLast(1).toString();
            List<String> tables = scope.outward().stream()
                    .flatMap(each -> each.from().sources().stream())
                    .map(From.Source::alias)
                    .filter(alias -> !alias.isEmpty())
                    .toList();
            return new QueryException(
                    SqlState.UNKNOWN_TABLE,
                    "Table \"" + table + "\" is not in FROM" + binder.place(name) + Spelling.suggestion(table, tables));
        }
        List<String> known = new ArrayList<>(aliases);
        searched.forEach(fields -> fields.forEach(field -> known.add(field.name())));
        String column = Util.last(name.names);
        return new QueryException(
                SqlState.UNKNOWN_COLUMN,
                "Column \"" + column + "\" not found" + binder.place(name) + Spelling.suggestion(column, known));
    }

    /** The columns among which a name chooses; none if its table is not in this FROM clause. */
    private Optional<List<Field>> fieldsOf(SqlIdentifier name, NameScope in) {
        List<String> qualifier = name.names.subList(0, name.names.size() - 1);
        if (qualifier.isEmpty()) {
            return Optional.of(in.from().fields());
        }
        List<From.Source> sources =
                NameScope.matching(in.from().sources(), From.Source::alias, Util.last(qualifier)).stream()
                        .filter(source -> qualifier.size() == 1
                                || source.table().equals(binder.table(qualifier).qualifiedName()))
                        .toList();
        if (sources.size() > 1) {
            throw binder.error(
                    SqlState.AMBIGUOUS_NAME, "Table \"" + name.skipLast(1) + "\" is in FROM more than once", name);
        }
        return sources.stream().findFirst().map(From.Source::fields);
    }

    private Field passed(Field field, NameScope owner) {
        return new Field(
                field.name(),
                position -> binder.captures().pass(field.value().apply(position), owner.level()),
                field.origin());
    }
}
