package org.legacyfmt.jdbc;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.sql.Argument;

/** The values bound to a prepared statement. Thread-safe. */
final class BoundValues {
    private final @Nullable Argument[] bound;

    BoundValues(int count) {
        bound = new Argument[count];
    }

    synchronized void set(int index, Argument argument) throws SQLException {
        bound[SqlErrors.position(index, bound.length, "parameter")] = argument;
    }

    synchronized void clear() {
        Arrays.fill(bound, null);
    }

    synchronized List<Argument> values() throws SQLException {
        List<Argument> values = new ArrayList<>();
        for (Argument argument : bound) {
            if (argument == null) {
                throw SqlErrors.of(SqlState.MISSING_PARAMETER, "Parameter " + (values.size() + 1) + " has no value");
            }
            values.add(argument);
        }
        return values;
    }
}
