package org.legacyfmt.jdbc;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/**
 * What can stop one execution of a statement: a cancel, an interrupt or its timeout.
 *
 * <p>The timeout counts only the time that the caller waits for the driver, so reading rows slowly never trips it.
 * The work polls the deadline, and so no timer thread is needed.
 */
final class StatementCancellation implements Cancellation {
    private final int timeoutSeconds;
    private long nanosLeft;
    private volatile long deadline;
    private volatile @Nullable Thread waiter;
    private volatile @Nullable Stop stop;

    private record Stop(SqlState state, String message) {}

    /** A timeout of 0 means none. */
    StatementCancellation(int timeoutSeconds) {
        this.timeoutSeconds = timeoutSeconds;
        this.nanosLeft = TimeUnit.SECONDS.toNanos(timeoutSeconds);
    }

    void cancel() {
        stop = new Stop(SqlState.CANCELLED, "The statement was cancelled");
    }

    /** Does work that the caller waits for. */
    <T extends @Nullable Object> T await(Supplier<T> work) {
        deadline = System.nanoTime() + nanosLeft;
        waiter = Thread.currentThread();
        try {
            return work.get();
        } finally {
            waiter = null;
            nanosLeft = deadline - System.nanoTime();
        }
    }

    @Override
    public void check() {
        // The clock is read first: a thread that is held up here must not count time after the wait has ended.
        long now = timeoutSeconds == 0 ? 0 : System.nanoTime();
        Thread waiting = waiter;
        if (stop == null && waiting != null) {
            if (waiting.isInterrupted()) {
                stop = new Stop(SqlState.CANCELLED, "The statement's thread was interrupted");
            } else if (timeoutSeconds > 0 && now - deadline > 0) {
                stop = new Stop(SqlState.TIMEOUT, "The statement passed its timeout of " + timeoutSeconds + " s");
            }
        }
        Stop reason = stop;
        if (reason != null) {
            throw new QueryException(reason.state(), reason.message());
        }
    }
}
