package org.legacyfmt.exec.memory;

/** The memory of one operator, over all its threads. Closing it frees every reservation. Thread-safe. */
public final class Account implements AutoCloseable {
    /** Growth is noticed after it has happened, so one operator must leave room in the heap to double. */
    private static final long MAX_SPILLABLE_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private final MemoryPool pool;
    private long held;
    private boolean closed;

    public Account(MemoryPool pool) {
        this.pool = pool;
    }

    public Reservation newReservation() {
        return new Reservation(this, pool);
    }

    public synchronized long held() {
        return held;
    }

    @Override
    public synchronized void close() {
        shrink(held);
        closed = true;
    }

    /** An operator that can spill takes no more than two thirds of what the others have left. */
    synchronized boolean tryGrow(long bytes, boolean canSpill) {
        long total = held + bytes;
        if (closed || (canSpill && total > MAX_SPILLABLE_BYTES) || !pool.tryReserve(bytes, canSpill ? total / 2 : 0)) {
            return false;
        }
        held = total;
        return true;
    }

    synchronized void grow(long bytes) {
        if (!closed) {
            pool.reserve(bytes);
            held += bytes;
        }
    }

    synchronized void shrink(long bytes) {
        if (!closed) {
            pool.release(bytes);
            held -= bytes;
        }
    }
}
