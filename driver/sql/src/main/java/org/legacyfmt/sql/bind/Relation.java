package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** A rewritten query or table, whose columns Calcite knows by position. */
record Relation(SqlNode node, List<Heading> columns) {
    /** A column's label, and the stored column that it shows unchanged, if any. */
    record Heading(String label, List<String> origin, boolean hidden) {
        Heading(String label, List<String> origin) {
            this(label, origin, false);
        }
    }

    static List<Heading> computed(List<String> labels) {
        return labels.stream().map(label -> new Heading(label, List.of())).toList();
    }

    List<String> labels() {
        return columns.stream().map(Heading::label).toList();
    }

    /** Gives the first columns the names of an alias's list. */
    Relation renamed(String alias, List<String> labels) {
        if (labels.size() > columns.size()) {
            throw new QueryException(
                    SqlState.INVALID_QUERY,
                    "\"" + alias + "\" has " + columns.size() + " column(s), but " + labels.size() + " names");
        }
        List<Heading> renamed = new ArrayList<>(columns);
        for (int i = 0; i < labels.size(); i++) {
            renamed.set(i, new Heading(labels.get(i), columns.get(i).origin()));
        }
        return new Relation(node, renamed);
    }
}
