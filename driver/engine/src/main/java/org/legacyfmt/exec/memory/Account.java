package org.legacyfmt.exec.memory;

import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Heap;

/** The memory of one operator, over all its threads. Closing it frees every reservation. Thread-safe. */
public final class Account implements AutoCloseable {
    private static final ProcessMemory PROCESS = ProcessMemory.INSTANCE;

    /** Growth is noticed after it has happened, so one operator must leave room in the heap to double. */
    private static final long MAX_SPILLABLE_BYTES = Heap.SIZE / 4;

    private final QueryMemory query;
    private final Cancellation cancellation;
    private long held;
    private boolean closed;

    public Account(QueryMemory query, Cancellation cancellation) {
        this.query = query;
        this.cancellation = cancellation;
    }

    public Reservation newReservation() {
        return new Reservation(this, query.pool);
    }

    public long held() {
        synchronized (PROCESS) {
            return held;
        }
    }

    @Override
    public void close() {
        synchronized (PROCESS) {
            adjust(-held);
            closed = true;
        }
    }

    /** An operator that can spill takes no more than two thirds of what the others have left. */
    boolean tryGrow(long bytes) {
        synchronized (PROCESS) {
            long total = held + bytes;
            return total <= MAX_SPILLABLE_BYTES
                    && bytes + total / 2 <= Math.min(query.pool.free(), PROCESS.free())
                    && PROCESS.isFairShare(total)
                    && adjust(bytes);
        }
    }

    /** For an operator that cannot spill. It waits for other statements if it is they that leave too little. */
    boolean growOrWait(long bytes) {
        synchronized (PROCESS) {
            return bytes <= query.pool.free() && PROCESS.awaitFree(bytes, query, cancellation) && adjust(bytes);
        }
    }

    /** Grows or shrinks whatever the limits, and says whether the account is still open. */
    boolean adjust(long bytes) {
        synchronized (PROCESS) {
            if (!closed) {
                held += bytes;
                query.adjust(bytes, 0);
            }
            return !closed;
        }
    }
}
