package org.legacyfmt.jdbc;

import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.type.ParameterValues;

/** The values bound to a prepared statement. Thread-safe. */
final class BoundValues {
    private final @Nullable Binding[] bindings;

    /**
     * A {@code Timestamp} is both a clock's reading and a moment, and the place where it is used decides which.
     *
     * @param moment null for every other value
     */
    private record Binding(Constant value, @Nullable Instant moment) {}

    BoundValues(int count) {
        bindings = new Binding[count];
    }

    synchronized void set(int index, Constant value, @Nullable Instant moment) throws SQLException {
        bindings[SqlErrors.position(index, bindings.length, "parameter")] = new Binding(value, moment);
    }

    synchronized void clear() {
        Arrays.fill(bindings, null);
    }

    /** The values in order. The types that the query expects are asked for only if a value depends on them. */
    synchronized List<Constant> values(SqlErrors.Work<List<DataType>> expectedTypes) throws SQLException {
        List<Constant> values = new ArrayList<>();
        for (Binding binding : bindings) {
            if (binding == null) {
                throw SqlErrors.of(SqlState.MISSING_PARAMETER, "Parameter " + (values.size() + 1) + " has no value");
            }
            Instant moment = binding.moment();
            values.add(
                    moment != null && expectedTypes.get().get(values.size()).kind() == Kind.TIMESTAMP_TZ
                            ? ParameterValues.ofInstant(moment)
                            : binding.value());
        }
        return values;
    }
}
