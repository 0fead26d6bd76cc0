package org.legacyfmt.sql.bind;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/**
 * A bound FROM clause, or one side of a join.
 *
 * @param fields what a bare name can mean, and but for the hidden ones what {@code *} shows: a column of USING comes once
 */
record From(Plan plan, List<Source> sources, List<Field> fields) {
    static final From NOTHING = new From(Plans.ONE_ROW, List.of(), List.of());

    /**
     * A table or query in FROM.
     *
     * @param table its full name if it is a stored table without an alias, and otherwise empty
     * @param presence a column that is NULL only where an outer join found no row, if the statement may need one
     */
    record Source(String alias, List<String> table, List<Field> fields, Optional<Field> presence) {}

    static From of(Relation relation) {
        return new From(
                relation.plan(),
                List.of(new Source("", List.of(), relation.fields(), Optional.empty())),
                relation.fields());
    }

    From withPlan(Plan other) {
        return new From(other, sources, fields);
    }

    /** The names as they are in a join, where this side's columns come after so many others. */
    From inJoin(int offset, boolean mayBeMissing) {
        if (offset == 0 && !mayBeMissing) {
            return this;
        }
        UnaryOperator<Field> move = field -> field.moved(offset + field.index(), mayBeMissing);
        return new From(
                plan,
                sources.stream()
                        .map(source -> new Source(
                                source.alias,
                                source.table,
                                source.fields.stream().map(move).toList(),
                                source.presence.map(move)))
                        .toList(),
                fields.stream().map(move).toList());
    }
}
