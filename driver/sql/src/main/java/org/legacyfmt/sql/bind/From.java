package org.legacyfmt.sql.bind;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A rewritten FROM clause, or one side of a join.
 *
 * @param fields what {@code *} shows and a bare name can mean: a column of USING comes once
 */
record From(@Nullable SqlNode node, List<Source> sources, List<Field> fields) {
    static final From NOTHING = new From(null, List.of(), List.of());

    /**
     * A table or query in FROM.
     *
     * @param table its full name if it is a stored table without an alias, and otherwise empty
     */
    record Source(String alias, List<String> table, List<Field> fields) {}
}
