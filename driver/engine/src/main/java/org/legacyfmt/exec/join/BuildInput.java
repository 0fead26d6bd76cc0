package org.legacyfmt.exec.join;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.RowStore;

/** Reads the build side of a join: into memory, and if that proves too little, from the start into something else. */
final class BuildInput {
    private final JoinShape shape;
    private final Scope scope;
    private final Reservation memory;
    private final Batches rows;
    private @Nullable RowStore loaded;

    BuildInput(JoinShape shape, Scope scope, boolean ordered) {
        this.shape = shape;
        this.scope = scope;
        this.memory = scope.newAccount().newReservation();
        this.rows = Pipeline.of(scope, shape.build().plan(), ordered).readAll();
    }

    /** The indexed table, or null if it does not fit. */
    @Nullable
    JoinTable load(int extraBytesPerRow) {
        JoinTable table = new JoinTable(shape, shape.build().types(), scope);
        if (table.fill(rows, memory, extraBytesPerRow)) {
            table.index();
            return table;
        }
        loaded = table.store();
        return null;
    }

    /** Gives every row, with its position, after {@link #load} has failed. */
    void overflowInto(Sink sink) {
        NumberedBatch numbered = new NumberedBatch(shape.build().width());
        pour(requireNonNull(loaded).read(), numbered, sink);
        loaded = null;
        memory.release();
        pour(rows, numbered, sink);
        sink.finish();
    }

    private void pour(Batches batches, NumberedBatch numbered, Sink sink) {
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
            scope.check();
            sink.add(numbered.of(batch));
        }
    }
}
