package org.legacyfmt.exec;

import com.google.common.base.Preconditions;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.plan.Plan;

/** Runs plans for tests. */
final class Results {
    static final long AMPLE = 256 << 20;

    private Results() {}

    static List<List<Object>> of(Plan plan) {
        return of(plan, new Settings(2, AMPLE, true));
    }

    static List<List<Object>> of(Plan plan, Settings settings) {
        try (TempFolder folder = TempFolder.inDefaultDirectory();
                Engine engine = new Engine(settings, folder)) {
            return of(plan, engine);
        }
    }

    static List<List<Object>> of(Plan plan, Engine engine) {
        List<DataType> types = plan.types();
        List<List<Object>> rows = new ArrayList<>();
        try (Cursor cursor = engine.execute(plan, Cancellation.NEVER)) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                Preconditions.checkState(batch.size() > 0 && batch.size() <= Batch.MAX_ROWS, "%s rows", batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (int column = 0; column < types.size(); column++) {
                        values.add(Values.get(types.get(column), batch.column(column), row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }
}
