package org.legacyfmt.exec.flow;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Heap;
import org.legacyfmt.exec.memory.QueryMemory;

/**
 * Shares the processors among all statements of the process. Each statement works on the thread that reads its result,
 * and on worker threads up to an equal share of the processors. Workers beyond that end after their current morsel, so a
 * long statement gives way to new ones, and takes the processors back when those end. No thread outlives its work.
 */
public final class Scheduler {
    /** What the batches of one thread may take. */
    public static final long BYTES_PER_THREAD = 4 << 20;

    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** With this many statements at work, a new one waits to start. */
    private static final long MAX_RUNNING = Math.max(8, Heap.SIZE / 4 / BYTES_PER_THREAD);

    private static final Object LOCK = new Object();

    /** The statements whose readers are waiting for rows. */
    private static volatile int running;

    private Scheduler() {}

    /** Runs one call of the thread that reads a statement's result. */
    public static <T extends @Nullable Object> T run(Scope scope, boolean isFirstCall, Supplier<T> call) {
        synchronized (LOCK) {
            while (isFirstCall && running >= MAX_RUNNING) {
                Waits.briefly(LOCK, scope);
            }
            running++;
        }
        try {
            return scope.memory().asReader(scope, call);
        } finally {
            synchronized (LOCK) {
                running--;
                LOCK.notifyAll();
            }
        }
    }

    /** How many of the threads that a statement wants it may use now. */
    static int share(int threads) {
        return Math.min(
                threads, IntMath.divide(Math.max(PROCESSORS, threads), Math.max(1, running), RoundingMode.CEILING));
    }

    /** Starts a worker, unless it is optional and there is no memory for it. */
    static @Nullable Thread startWorker(Scope scope, int lane, boolean isOptional, Runnable work) {
        QueryMemory memory = scope.memory();
        boolean isReserved = memory.tryReserveBuffers(BYTES_PER_THREAD);
        if (isOptional && !isReserved) {
            return null;
        }
        Thread thread = new Thread(
                () -> {
                    memory.adoptThread(scope);
                    try {
                        work.run();
                    } finally {
                        memory.releaseBuffers(isReserved ? BYTES_PER_THREAD : 0);
                    }
                },
                "legacyfmt-worker-" + lane);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
