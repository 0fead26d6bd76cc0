package org.legacyfmt.exec.memory;

import org.legacyfmt.core.InliningBarrier;

/** The memory of one structure on one thread. A little is always granted, so that no statement can starve another. */
public final class Reservation {
    private static final long ALWAYS_GRANTED = 1 << 20;

    /** Keeps arrays far from the largest that Java has. */
    private static final long MAX_SPILLABLE_BYTES = 1 << 30;

    private final Account account;
    private final MemoryPool pool;
    private long held;

    Reservation(Account account, MemoryPool pool) {
        this.account = account;
        this.pool = pool;
    }

    /** Grows to the given size, or returns false to say that the caller should spill. */
    public boolean tryHold(long bytes) {
        return bytes <= MAX_SPILLABLE_BYTES && hold(bytes, Math.min(ALWAYS_GRANTED, pool.limit() / 32), true);
    }

    /** Grows to the given size, for something that cannot spill, or fails with a message that names it. */
    public void hold(long bytes, String what) {
        if (!hold(bytes, ALWAYS_GRANTED, false)) {
            throw pool.exhausted(what);
        }
    }

    /** Gives back what it holds beyond the given size. */
    public void shrinkTo(long bytes) {
        if (bytes < held) {
            account.adjust(bytes - held);
            held = bytes;
        }
    }

    public void release() {
        shrinkTo(0);
    }

    private boolean hold(long bytes, long granted, boolean canSpill) {
        return bytes <= held || InliningBarrier.call(() -> grow(bytes, granted, canSpill));
    }

    private boolean grow(long bytes, long granted, boolean canSpill) {
        if (bytes <= granted) {
            account.adjust(bytes - held);
        } else if (!(canSpill ? account.tryGrow(bytes - held) : account.growOrWait(bytes - held))) {
            return false;
        }
        held = bytes;
        return true;
    }
}
