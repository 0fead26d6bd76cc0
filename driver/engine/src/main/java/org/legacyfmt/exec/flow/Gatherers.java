package org.legacyfmt.exec.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Gatherer;

/** A gatherer for each column, made at its first use. */
public final class Gatherers {
    private final @Nullable Gatherer[] gatherers;

    public Gatherers(int width) {
        gatherers = new Gatherer[width];
    }

    public Gatherer get(int column) {
        Gatherer gatherer = gatherers[column];
        if (gatherer == null) {
            gatherer = new Gatherer();
            gatherers[column] = gatherer;
        }
        return gatherer;
    }

    /** The given rows of every column. */
    public List<Vector> gather(List<? extends Vector> columns, int[] rows, int count) {
        List<Vector> picked = new ArrayList<>(columns.size());
        for (Vector column : columns) {
            picked.add(get(picked.size()).gather(column, rows, count));
        }
        return picked;
    }

    /** Every column of a batch, without dictionaries. */
    public FlatVector[] flatten(Batch batch) {
        FlatVector[] columns = new FlatVector[gatherers.length];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = get(column).flatten(batch.column(column));
        }
        return columns;
    }
}
