package org.legacyfmt.exec.memory;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Heap;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/**
 * The one memory budget of the process, which is half the heap. Reservations come first and caches have the rest. Its
 * monitor guards all the accounting in this package, and is taken only when a reservation changes.
 */
final class ProcessMemory {

    static final long CAPACITY = Heap.SIZE / 2;

    /** How far reservations may pass the capacity when waiting would free nothing. */
    static final long HARD_LIMIT = Heap.SIZE / 4 * 3;

    static final ProcessMemory INSTANCE = new ProcessMemory();

    /** What shared values must leave to the statements that use them. */
    private static final long LEAST_FOR_OPERATORS = Heap.SIZE / 8;

    /** Memory that is not enough for a waiter is still worth its wait if there is this much of it. */
    private static final long WORTH_WAITING_FOR = Heap.SIZE / 32;

    private static final int POLL_MILLIS = 10;

    final SharedValues shared = new SharedValues(this);

    /** The pool that pays for each cached block. Any connection may read it. */
    final Map<Object, MemoryPool> blockOwners = new ConcurrentHashMap<>();

    private final Set<MemoryPool> pools = new HashSet<>();
    private long reserved;

    private ProcessMemory() {}

    synchronized void add(MemoryPool pool) {
        closeAbandonedPools();
        pools.add(pool);
    }

    synchronized void remove(MemoryPool pool) {
        pools.remove(pool);
        if (pools.isEmpty()) {
            shared.clear();
        }
    }

    /** What can still be reserved, if the caches give way. */
    synchronized long free() {
        return CAPACITY - reserved - Math.min(shared.pinnedBytes(), CAPACITY - LEAST_FOR_OPERATORS);
    }

    /** All that is reserved or pinned. */
    synchronized long used() {
        return reserved + shared.pinnedBytes();
    }

    /** Whether an operator that can spill may hold so much. Once half is taken, statements get equal shares. */
    synchronized boolean isFairShare(long bytes) {
        return free() > CAPACITY / 2
                || bytes * queries().filter(QueryMemory::isRunning).count() <= CAPACITY;
    }

    /** Changes the total whatever the capacity. */
    synchronized void adjust(long bytes) {
        reserved += bytes;
        if (bytes > 0) {
            makeRoom(0, null);
        } else {
            notifyAll();
        }
    }

    /**
     * Waits until the bytes are free, but only while other statements that hold enough are making progress: those that
     * wait too, or whose results nobody is reading, will free nothing. Says whether the bytes are free.
     */
    synchronized boolean awaitFree(long bytes, QueryMemory waiter, Cancellation cancellation) {
        if (bytes > free()) {
            closeAbandonedPools();
        }
        while (bytes > free() && toBeFreed(waiter) >= Math.min(bytes - free(), WORTH_WAITING_FOR)) {
            pause(waiter, cancellation);
        }
        return bytes <= free();
    }

    /** Waits once, for no longer than a cancellation may go unnoticed. */
    @SuppressWarnings("WaitNotInLoop")
    synchronized void pause(QueryMemory waiter, Cancellation cancellation) {
        waiter.countWaiting(1);
        try {
            wait(POLL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QueryException(SqlState.CANCELLED, "The statement's thread was interrupted", e);
        } finally {
            waiter.countWaiting(-1);
        }
        cancellation.check();
    }

    /**
     * Evicts cached data until so many more bytes fit, and says whether they do.
     *
     * @param asker the pool that wants to cache them, which takes recent blocks only from larger pools; null to take any
     */
    synchronized boolean makeRoom(long bytes, @Nullable MemoryPool asker) {
        long excess = bytes - free() + shared.idleBytes();
        for (MemoryPool pool : pools) {
            excess += pool.blocks.bytes();
        }
        for (MemoryPool pool : pools) {
            excess -= pool.blocks.evict(excess, true);
        }
        for (MemoryPool pool : pools) {
            if (asker == null || pool.blocks.bytes() > asker.blocks.bytes() + bytes) {
                excess -= pool.blocks.evict(excess, false);
            }
        }
        return excess <= (asker == null ? shared.evict(excess) : 0);
    }

    private long toBeFreed(QueryMemory waiter) {
        return queries()
                .filter(other -> other != waiter && other.progressesWithout(waiter))
                .mapToLong(other -> other.bytes() + shared.pinnedOnlyByOthers(other, waiter))
                .sum();
    }

    private Stream<QueryMemory> queries() {
        return pools.stream().flatMap(pool -> pool.queries.stream());
    }

    private void closeAbandonedPools() {
        pools.stream().filter(MemoryPool::isAbandoned).toList().forEach(MemoryPool::close);
    }
}
