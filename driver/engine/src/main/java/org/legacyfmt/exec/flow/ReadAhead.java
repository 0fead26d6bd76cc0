package org.legacyfmt.exec.flow;

import com.google.common.base.Throwables;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.BatchCopier.Copy;

/**
 * Reads morsels on worker threads and gives copies of their batches in order. Workers wait when the reader falls
 * behind, and a failure shows only when the reader reaches it.
 */
final class ReadAhead implements Batches {
    private static final long MAX_BUFFERED_BYTES = 16 << 20;

    private static final int MORSELS_PER_THREAD = 4;

    /** Waking the reader for each batch would cost more than the batch. It looks by itself every few milliseconds. */
    private static final int BATCHES_PER_WAKE = 32;

    private final MorselQueue morsels;
    private final int width;
    private final Scope scope;
    private final Workers workers;
    private final long budget;
    private final Object claimLock = new Object();
    private final Queue<Slot> slots = new ArrayDeque<>();
    private @Nullable Morsel unclaimed;
    private int window;
    private long buffered;
    private boolean exhausted;
    private boolean closed;

    private ReadAhead(Morsel first, MorselQueue morsels, int width, Scope scope, boolean wantsAll) {
        this.unclaimed = first;
        this.morsels = morsels;
        this.width = width;
        this.scope = scope;
        this.workers = new Workers(scope, (team, lane) -> work(lane));
        long wanted = Math.min(MAX_BUFFERED_BYTES, scope.memoryLimit() / 16);
        this.budget = scope.newAccount().newReservation().tryHold(wanted) ? wanted : 0;
        this.window = wantsAll ? MORSELS_PER_THREAD * scope.lanes() : 2;
    }

    static ReadAhead start(Morsel first, MorselQueue morsels, int width, Scope scope, boolean wantsAll) {
        ReadAhead reader = new ReadAhead(first, morsels, width, scope, wantsAll);
        reader.workers.add();
        return reader;
    }

    @Override
    public synchronized @Nullable Batch next() {
        while (!slots.isEmpty() || !exhausted) {
            Slot head = slots.peek();
            if (head != null && !head.copies.isEmpty()) {
                return take(head);
            }
            if (head == null || !head.done) {
                Waits.briefly(this, scope);
            } else if (head.failure != null) {
                Throwables.throwIfUnchecked(head.failure);
            } else {
                slots.remove();
                window = Math.min(window + 1, MORSELS_PER_THREAD * scope.lanes());
                notifyAll();
            }
        }
        return null;
    }

    /** Unless every row was read, the scope must have been stopped, so that busy workers end too. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        workers.await();
    }

    private Batch take(Slot head) {
        Copy copy = head.copies.remove();
        boolean wasOverHalf = buffered > budget / 2;
        buffered -= copy.bytes();
        if (wasOverHalf && (buffered <= budget / 2 || head.copies.isEmpty())) {
            notifyAll();
        }
        return copy.batch();
    }

    private void work(int lane) {
        BatchCopier copier = new BatchCopier(width);
        for (Slot slot = claim(lane); slot != null; slot = claim(lane)) {
            Throwable failure = null;
            try {
                workers.addIfNeeded(morsels);
                read(slot, lane, copier);
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            synchronized (this) {
                slot.failure = failure;
                slot.done = true;
                exhausted |= failure != null;
                notifyAll();
            }
        }
    }

    private @Nullable Slot claim(int lane) {
        synchronized (claimLock) {
            if (!awaitFreeSlot() || !workers.needs(lane)) {
                return null;
            }
            Morsel morsel = unclaimed;
            unclaimed = null;
            if (morsel == null) {
                MorselQueue.Claim claim = morsels.claim();
                morsel = claim == null ? null : claim.morsel();
            }
            return addSlot(morsel);
        }
    }

    private synchronized boolean awaitFreeSlot() {
        while (!closed && !exhausted && slots.size() >= window) {
            Waits.untilNotified(this);
        }
        return !closed && !exhausted;
    }

    private synchronized @Nullable Slot addSlot(@Nullable Morsel morsel) {
        if (morsel == null) {
            exhausted = true;
            notifyAll();
            return null;
        }
        Slot slot = new Slot(morsel);
        slots.add(slot);
        return slot;
    }

    private void read(Slot slot, int lane, BatchCopier copier) {
        try (Batches batches = slot.morsel.open(lane)) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                scope.check();
                put(slot, copier.copy(batch));
            }
        }
    }

    private synchronized void put(Slot slot, Copy copy) {
        slot.copies.add(copy);
        buffered += copy.bytes();
        boolean isHead = slot == slots.peek();
        if (isHead && (slot.copies.size() == BATCHES_PER_WAKE || buffered > budget)) {
            notifyAll();
        }
        // The morsel that the reader waits for always goes on, or the others could fill the budget for ever.
        while (!closed && buffered > budget && !(slot == slots.peek() && slot.copies.size() < BATCHES_PER_WAKE / 8)) {
            Waits.untilNotified(this);
        }
    }

    private static final class Slot {
        final Morsel morsel;
        final Queue<Copy> copies = new ArrayDeque<>();
        boolean done;

        @Nullable
        Throwable failure;

        Slot(Morsel morsel) {
            this.morsel = morsel;
        }
    }
}
