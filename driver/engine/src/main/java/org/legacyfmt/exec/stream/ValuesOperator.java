package org.legacyfmt.exec.stream;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.plan.Plan;

/** The rows of VALUES. */
public final class ValuesOperator implements Batches {
    private final List<DataType> types;
    private final Iterator<List<List<@Nullable Object>>> pieces;

    public ValuesOperator(Plan.Values values) {
        types = values.types();
        pieces = Lists.partition(values.rows(), Batch.MAX_ROWS).iterator();
    }

    @Override
    public @Nullable Batch next() {
        if (!pieces.hasNext()) {
            return null;
        }
        List<List<@Nullable Object>> rows = pieces.next();
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < types.size(); column++) {
            VectorBuilder builder = new VectorBuilder(types.get(column), rows.size());
            for (List<@Nullable Object> row : rows) {
                builder.append(row.get(column));
            }
            columns.add(builder.build());
        }
        return Batch.of(rows.size(), columns);
    }
}
