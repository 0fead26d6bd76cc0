package org.legacyfmt.exec.stream;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.LazyBatch;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.plan.Plan;

/** Repeats each row for the elements of its arrays. */
public final class UnnestOperator extends LazyBatch implements Stage {
    private final Plan.Unnest plan;
    private final List<DataType> types;
    private final int inputWidth;
    private final int[] rows = new int[Batch.MAX_ROWS];

    /** For each result, the place in the arrays. */
    private final int[] places = new int[Batch.MAX_ROWS];

    private Batch input = Columns.NO_ROWS;
    private int row;
    private int place;

    public UnnestOperator(Plan.Unnest plan) {
        super(plan.types().size());
        this.plan = plan;
        this.types = plan.types();
        this.inputWidth = plan.input().types().size();
    }

    @Override
    public @Nullable Batch first(Batch batch) {
        input = batch;
        row = 0;
        place = 0;
        return more();
    }

    @Override
    public @Nullable Batch more() {
        int count = 0;
        while (row < input.size() && count < rows.length) {
            int length = 0;
            for (int array : plan.arrays()) {
                length = Math.max(length, elements(array, row).size());
            }

            while (place < length && count < rows.length) {
                rows[count] = row;
                places[count++] = place++;
            }
            if (place == length) {
                row++;
                place = 0;
            }
        }
        return count == 0 ? null : reset(count);
    }

    @Override
    protected Vector load(int index) {
        if (index < inputWidth) {
            return gather(index, input.column(index), rows);
        }
        VectorBuilder builder = new VectorBuilder(types.get(index), size());
        List<?> elements = List.of();
        for (int i = 0; i < size(); i++) {
            if (index == types.size() - 1) {
                builder.appendLong(places[i] + 1L);
                continue;
            }
            if (i == 0 || rows[i] != rows[i - 1]) {
                elements = elements(plan.arrays().get(index - inputWidth), rows[i]);
            }
            builder.append(places[i] < elements.size() ? elements.get(places[i]) : null);
        }
        return builder.build();
    }

    private List<?> elements(int column, int inputRow) {
        return Values.get(types.get(column), input.column(column), inputRow) instanceof List<?> list ? list : List.of();
    }
}
