package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.last;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.sql.Names;

/** Finds the column that a name means, in a query's own FROM clause or an enclosing one. */
record ColumnResolver(Binder binder, NameScope scope) {
    /** A column, with its value at the place that names it. */
    record Reference(Field field, BoundExpression value) {}

    /** All the columns of a table as one value, with a test of whether an outer join found its row. */
    record WholeRow(List<Reference> columns, BoundExpression isPresent) {}

    Optional<Reference> find(SqlIdentifier name) {
        for (NameScope each : scope.outward()) {
            List<Field> found = Field.matching(fieldsOf(name, each).orElse(List.of()), last(name.names));
            if (found.size() > 1) {
                throw binder.error(SqlState.AMBIGUOUS_NAME, "Column \"" + name + "\" is ambiguous", name);
            }
            if (!found.isEmpty()) {
                return Optional.of(references(found, each, name).get(0));
            }
        }
        return Optional.empty();
    }

    /** Whether the query's own FROM clause has a column of this name. */
    boolean isOwn(SqlIdentifier name) {
        return !Field.matching(fieldsOf(name, scope).orElse(List.of()), last(name.names))
                .isEmpty();
    }

    /** The columns of {@code *} or {@code t.*}. */
    List<Reference> expand(SqlIdentifier star) {
        if (star.names.size() == 1 && scope.from().sources().isEmpty()) {
            throw binder.error(SqlState.INVALID_QUERY, "* needs a FROM clause", star);
        }
        for (NameScope each : scope.outward()) {
            Optional<List<Field>> fields = fieldsOf(star, each);
            if (fields.isPresent()) {
                return references(Field.visible(fields.get()), each, star);
            }
        }
        throw notFound(star, List.of());
    }

    /** For {@code t.*}, or a {@code t} that is no column. */
    Optional<WholeRow> wholeRow(SqlIdentifier name) {
        List<String> table = name.isStar() ? name.names.subList(0, name.names.size() - 1) : name.names;
        if (table.size() != 1 || (!name.isStar() && find(name).isPresent())) {
            return Optional.empty();
        }
        for (NameScope each : scope.outward()) {
            Optional<From.Source> source = sourceOf(table, each, name);
            if (source.isPresent()) {
                return source.get()
                        .presence()
                        .map(presence -> new WholeRow(
                                references(Field.visible(source.get().fields()), each, name),
                                presence.value(each.level(), name.getParserPosition())));
            }
        }
        return Optional.empty();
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
            return binder.notFound(
                    SqlState.UNKNOWN_TABLE, "Table \"" + table + "\" is not in FROM", table, tables, name);
        }
        List<String> known = new ArrayList<>(aliases);
        searched.forEach(fields -> fields.forEach(field -> known.add(field.label())));
        String column = last(name.names);
        return binder.notFound(SqlState.UNKNOWN_COLUMN, "Column \"" + column + "\" not found", column, known, name);
    }

    /** The columns among which a name chooses; none if its table is not in this FROM clause. */
    private Optional<List<Field>> fieldsOf(SqlIdentifier name, NameScope in) {
        List<String> qualifier = name.names.subList(0, name.names.size() - 1);
        return qualifier.isEmpty()
                ? Optional.of(in.from().fields())
                : sourceOf(qualifier, in, name).map(From.Source::fields);
    }

    private Optional<From.Source> sourceOf(List<String> table, NameScope in, SqlIdentifier place) {
        List<From.Source> sources = Names.matching(in.from().sources(), From.Source::alias, last(table)).stream()
                .filter(source -> table.size() == 1
                        || source.table().equals(binder.table(table).qualifiedName()))
                .toList();
        if (sources.size() > 1) {
            throw binder.error(
                    SqlState.AMBIGUOUS_NAME,
                    "Table \"" + String.join(".", table) + "\" is in FROM more than once",
                    place);
        }
        return sources.stream().findFirst();
    }

    private static List<Reference> references(List<Field> fields, NameScope owner, SqlIdentifier place) {
        return fields.stream()
                .map(field -> new Reference(field, field.value(owner.level(), place.getParserPosition())))
                .toList();
    }
}
