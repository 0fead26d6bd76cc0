package org.legacyfmt.exec.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.plan.Plan;

/** Runs a plan now, for an operator that needs a few values before it can start. */
public final class FirstRow {
    private FirstRow() {}

    /** Its boxed values, or empty if the plan gives no row. */
    public static Optional<List<@Nullable Object>> of(Plan plan, Scope parent) {
        try (Scope scope = parent.child();
                Batches rows = Pipeline.of(scope, plan, true).readAsNeeded()) {
            Batch batch = rows.next();
            if (batch == null) {
                return Optional.empty();
            }
            List<@Nullable Object> row = new ArrayList<>();
            for (DataType type : plan.types()) {
                row.add(Values.get(type, batch.column(row.size()), 0));
            }
            return Optional.of(row);
        }
    }
}
