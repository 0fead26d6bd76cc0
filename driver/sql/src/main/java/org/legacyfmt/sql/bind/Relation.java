package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.plan.Plan;

/** A bound query or table, with a field for each column of its plan. */
record Relation(Plan plan, List<Field> fields) {
    Relation withPlan(Plan other) {
        return new Relation(other, fields);
    }

    /** Gives the first columns the names of an alias's list. */
    Relation renamed(String alias, List<String> labels) {
        int width = Field.visible(fields).size();
        if (labels.size() > width) {
            throw new QueryException(
                    SqlState.INVALID_QUERY,
                    "\"" + alias + "\" has " + width + " column(s), but " + labels.size() + " names");
        }
        List<Field> renamed = new ArrayList<>(fields);
        for (int i = 0; i < labels.size(); i++) {
            renamed.set(i, fields.get(i).named(labels.get(i), labels.get(i)));
        }
        return new Relation(plan, renamed);
    }
}
