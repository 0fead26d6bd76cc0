package org.legacyfmt.exec;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scheduler;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.plan.Plan;

/** The top of a running plan. */
final class PlanCursor implements Cursor {
    private final Scope scope;
    private final int width;
    private final Consumer<Cursor> onClose;
    private @Nullable Batches rows;
    private boolean started;

    PlanCursor(Plan plan, Scope scope, Consumer<Cursor> onClose) {
        this.scope = scope;
        this.width = plan.types().size();
        this.onClose = onClose;
        this.rows = Pipeline.of(scope, plan, true).readAsNeeded();
    }

    @Override
    public synchronized @Nullable Batch next() {
        if (rows == null) {
            return null;
        }
        Batch decoded = null;
        try {
            Batches open = rows;
            boolean isFirstCall = !started;
            started = true;
            decoded = Scheduler.<@Nullable Batch>run(scope, isFirstCall, () -> decode(open.next()));
            return decoded;
        } finally {
            if (decoded == null) {
                close();
            }
        }
    }

    @Override
    public void close() {
        scope.stop();
        try {
            synchronized (this) {
                rows = null;
                scope.close();
            }
        } finally {
            onClose.accept(this);
        }
    }

    /** Columns are lazy, and must not touch the tables once {@link #next} has returned and a close may follow. */
    private @Nullable Batch decode(@Nullable Batch batch) {
        return batch == null ? null : Batch.of(batch.size(), Columns.all(batch, width));
    }
}
