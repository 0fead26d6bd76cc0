package org.legacyfmt.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.Cursor;
import org.legacyfmt.exec.Engine;
import org.legacyfmt.sql.Namespace;
import org.legacyfmt.sql.Query;
import org.legacyfmt.sql.ResultColumn;

/**
 * A query with the snapshots that it reads. They are released at its last row, at a failure, or when it is closed.
 *
 * <p>Its lock is held while it works. Closing first stops that work, and then waits for the lock.
 */
final class RunningQuery implements Rows, Cancellation {
    private final Cancellation cancellation;
    private final Snapshots snapshots;
    private final Presentation presentation;
    private final Consumer<RunningQuery> onRelease;
    private List<ResultColumn> computed = List.of();
    private @Nullable Cursor cursor;
    private boolean finished;
    private volatile boolean closed;

    RunningQuery(
            Cancellation cancellation,
            Function<Cancellation, Snapshots> snapshots,
            Presentation presentation,
            Consumer<RunningQuery> onRelease) {
        this.cancellation = cancellation;
        this.presentation = presentation;
        this.onRelease = onRelease;
        this.snapshots = snapshots.apply(this);
    }

    synchronized void start(BiFunction<Namespace, Cancellation, Query> planner, Engine engine) {
        try {
            check();
            Query query = planner.apply(snapshots, this);
            computed = query.columns();
            cursor = engine.execute(query.plan(), this);
        } finally {
            if (cursor == null) {
                release();
            }
        }
    }

    @Override
    public void check() {
        cancellation.check();
        if (closed) {
            throw new QueryException(SqlState.CANCELLED, "The query was stopped because its result was closed");
        }
    }

    @Override
    public List<ResultColumn> columns() {
        return presentation.apply(computed);
    }

    @Override
    public synchronized @Nullable Batch next() {
        if (finished) {
            return null;
        }
        Batch presented = null;
        try {
            check();
            if (cursor == null) {
                throw new QueryException(SqlState.INVALID_CURSOR_STATE, "The query has failed and has no more rows");
            }
            Batch batch = cursor.next();
            finished = batch == null;
            presented = batch == null ? null : present(batch);
            return presented;
        } finally {
            if (presented == null) {
                release();
            }
        }
    }

    @Override
    public List<String> warnings() {
        return snapshots.warnings();
    }

    @Override
    public void close() {
        closed = true;
        release();
    }

    private Batch present(Batch batch) {
        List<Vector> vectors = new ArrayList<>(computed.size());
        for (int column = 0; column < computed.size(); column++) {
            vectors.add(presentation.apply(computed.get(column).type(), batch.column(column)));
        }
        return Batch.of(batch.size(), vectors);
    }

    private synchronized void release() {
        Cursor open = cursor;
        cursor = null;
        try (snapshots) {
            if (open != null) {
                open.close();
            }
        } finally {
            onRelease.accept(this);
        }
    }
}
