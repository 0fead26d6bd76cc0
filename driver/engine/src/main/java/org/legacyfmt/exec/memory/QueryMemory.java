package org.legacyfmt.exec.memory;

import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Heap;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** The memory of one statement, and whether other statements can hope for it to be freed. Thread-safe. */
public final class QueryMemory implements AutoCloseable {
    private static final ProcessMemory PROCESS = ProcessMemory.INSTANCE;

    /** A result that has not been read for this long may never be, so nobody waits for it. */
    private static final long IDLE_NANOS = Duration.ofSeconds(2).toNanos();

    /** The statement that a thread works for. Adapters reach the cache without naming one. */
    record Caller(QueryMemory query, Cancellation cancellation) {}

    private static final ThreadLocal<Caller> CALLER = new ThreadLocal<>();

    final MemoryPool pool;

    private volatile long readerThread = Thread.currentThread().getId();
    private volatile boolean running;
    private volatile long lastRun = System.nanoTime();
    private int waitingThreads;
    private long operatorBytes;
    private long bufferBytes;
    private boolean closed;

    QueryMemory(MemoryPool pool) {
        this.pool = pool;
    }

    static @Nullable Caller caller() {
        return CALLER.get();
    }

    /** Runs one call of the thread that reads the statement's result. */
    public <T extends @Nullable Object> T asReader(Cancellation cancellation, Supplier<T> call) {
        readerThread = Thread.currentThread().getId();
        running = true;
        CALLER.set(new Caller(this, cancellation));
        try {
            return call.get();
        } finally {
            CALLER.remove();
            lastRun = System.nanoTime();
            running = false;
        }
    }

    /** Gives the current thread to the statement for the rest of its life. */
    public void adoptThread(Cancellation cancellation) {
        CALLER.set(new Caller(this, cancellation));
    }

    /**
     * Reserves buffers, which count against the process but not against the connection's limit, if they are free now.
     * It leaves as much again for others.
     */
    public boolean tryReserveBuffers(long bytes) {
        synchronized (PROCESS) {
            if (2 * bytes > PROCESS.free()) {
                return false;
            }
            adjust(0, bytes);
            return true;
        }
    }

    /** Reserves buffers that the statement cannot do without: it waits for them, or fails with a message that names them. */
    public void reserveBuffers(long bytes, String what, Cancellation cancellation) {
        synchronized (PROCESS) {
            if (!PROCESS.awaitFree(bytes, this, cancellation)) {
                // Small buffers are always granted, and a statement that is nearly alone may try its luck.
                boolean ignoresOthers = bytes < Heap.SIZE / 32 || PROCESS.used() - bytes() < Heap.SIZE / 8;
                if (bytes + (ignoresOthers ? 0 : PROCESS.used()) > ProcessMemory.HARD_LIMIT) {
                    throw new QueryException(
                            SqlState.OUT_OF_MEMORY,
                            "Not enough memory for " + what + " (" + (bytes >> 20)
                                    + " MB). Raise the Java heap (-Xmx), or close other result sets");
                }
            }
            adjust(0, bytes);
        }
    }

    public void releaseBuffers(long bytes) {
        adjust(0, -bytes);
    }

    @Override
    public void close() {
        synchronized (PROCESS) {
            PROCESS.shared.unpin(this);
            adjust(-operatorBytes, -bufferBytes);
            closed = true;
            pool.queries.remove(this);
        }
    }

    boolean isRunning() {
        return running;
    }

    long bytes() {
        return operatorBytes + bufferBytes;
    }

    /** Whether it can be expected to go on, and end, while another statement waits. */
    boolean progressesWithout(QueryMemory waiter) {
        return waitingThreads == 0
                && (running || (readerThread != waiter.readerThread && System.nanoTime() - lastRun < IDLE_NANOS));
    }

    void countWaiting(int change) {
        waitingThreads += change;
    }

    void adjust(long ofOperators, long ofBuffers) {
        synchronized (PROCESS) {
            if (!closed) {
                operatorBytes += ofOperators;
                bufferBytes += ofBuffers;
                pool.adjust(ofOperators);
                PROCESS.adjust(ofOperators + ofBuffers);
            }
        }
    }
}
