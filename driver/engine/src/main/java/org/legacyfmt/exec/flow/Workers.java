package org.legacyfmt.exec.flow;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The threads of one pipeline. Each starts the next only while there are morsels waiting, and all end with the work. */
final class Workers {
    interface Work {
        void run(Workers workers, int lane);
    }

    private final IntSupplier lanes;
    private final Work work;
    private final Queue<Thread> threads = new ArrayDeque<>();
    private volatile int started;

    /** The number of lanes may fall while they work. */
    Workers(IntSupplier lanes, Work work) {
        this.lanes = lanes;
        this.work = work;
    }

    /** Works as the first lane on the calling thread, and waits for the others. */
    void runHere() {
        started = 1;
        work.run(this, 0);
        await();
    }

    boolean needs(int lane) {
        return lane < lanes.getAsInt();
    }

    void addIfNeeded(MorselQueue morsels) {
        if (needs(started) && morsels.hasMore()) {
            add();
        }
    }

    synchronized void add() {
        int lane = started;
        if (needs(lane)) {
            Thread thread = new Thread(() -> work.run(this, lane), "legacyfmt-worker-" + lane);
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
            started = lane + 1;
        }
    }

    void await() {
        for (Thread thread = nextThread(); thread != null; thread = nextThread()) {
            Uninterruptibles.joinUninterruptibly(thread);
        }
    }

    private synchronized @Nullable Thread nextThread() {
        return threads.poll();
    }
}
