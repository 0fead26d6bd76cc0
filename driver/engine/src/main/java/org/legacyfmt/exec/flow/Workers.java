package org.legacyfmt.exec.flow;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The threads of one pipeline, one for each lane. Each starts another only while there are morsels waiting. */
final class Workers {
    interface Work {
        void run(Workers workers, int lane);
    }

    private final Scope scope;
    private final Work work;
    private final Queue<Thread> threads = new ArrayDeque<>();
    private final BitSet busy = new BitSet();

    Workers(Scope scope, Work work) {
        this.scope = scope;
        this.work = work;
    }

    /** Works as the first lane on the calling thread, and waits for the others. */
    void runHere() {
        synchronized (this) {
            busy.set(0);
        }
        work.run(this, 0);
        await();
    }

    /** Whether a lane may take another morsel. The first always may; the others come and go with the scheduler's share. */
    boolean needs(int lane) {
        return lane < scope.lanes();
    }

    void addIfNeeded(MorselQueue morsels) {
        if (needs(idleLane()) && morsels.hasMore()) {
            add();
        }
    }

    synchronized void add() {
        int lane = idleLane();
        Thread thread = needs(lane) ? Scheduler.startWorker(scope, lane, lane > 0, () -> run(lane)) : null;
        if (thread != null) {
            threads.removeIf(earlier -> !earlier.isAlive());
            threads.add(thread);
            busy.set(lane);
        }
    }

    void await() {
        for (Thread thread = nextThread(); thread != null; thread = nextThread()) {
            Uninterruptibles.joinUninterruptibly(thread);
        }
    }

    private void run(int lane) {
        work.run(this, lane);
        synchronized (this) {
            busy.clear(lane);
        }
    }

    private synchronized int idleLane() {
        return busy.nextClearBit(0);
    }

    private synchronized @Nullable Thread nextThread() {
        return threads.poll();
    }
}
