package org.legacyfmt.exec;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scheduler;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.memory.MemoryPool;
import org.legacyfmt.plan.Plan;

/** Runs the plans of one connection, any number at once. Thread-safe, and cheap to make: it holds no threads. */
public final class Engine implements AutoCloseable {
    private static final int THREADS_WITHIN_ANY_LIMIT = 4;

    private final MemoryPool memory;
    private final int threads;
    private final boolean optimised;
    private final TempFolder tempFolder;
    private final Set<Cursor> cursors = new HashSet<>();
    private boolean closed;

    public Engine(Settings settings, TempFolder tempFolder) {
        memory = MemoryPool.open(settings.memoryLimit(), cursors);
        long affordable = Math.max(THREADS_WITHIN_ANY_LIMIT, memory.limit() / Scheduler.BYTES_PER_THREAD);
        threads = settings.optimised() ? (int) Math.min(settings.threads(), affordable) : 1;
        optimised = settings.optimised();
        this.tempFolder = tempFolder;
    }

    /** For the connection's databases. It gives way to operators that need the memory. */
    public Cache cache() {
        return optimised ? memory : Cache.NONE;
    }

    public int threads() {
        return threads;
    }

    public synchronized Cursor execute(Plan plan, Cancellation cancellation) {
        Cursor cursor = new PlanCursor(plan, newScope(cancellation), this::forget);
        cursors.add(cursor);
        return cursor;
    }

    /** Runs tasks that are no part of a plan on the connection's share of the threads. */
    public void parallelFor(int tasks, Cancellation cancellation, IntConsumer task) {
        try (Scope scope = newScope(cancellation)) {
            Pipeline.forEach(scope, tasks, task);
        }
    }

    /** Closes the open cursors, so that no thread, cache entry or spill file is left. */
    @Override
    public void close() {
        List<Cursor> open;
        synchronized (this) {
            closed = true;
            open = List.copyOf(cursors);
        }
        open.forEach(Cursor::close);
        memory.close();
    }

    private synchronized Scope newScope(Cancellation cancellation) {
        if (closed) {
            throw new QueryException(SqlState.CONNECTION_CLOSED, "The connection is closed");
        }
        Scope.Environment environment = new Scope.Environment(
                threads, optimised, memory.limit(), memory.startQuery(), tempFolder, Operators::start);
        return Scope.root(environment, cancellation);
    }

    private synchronized void forget(Cursor cursor) {
        cursors.remove(cursor);
    }
}
