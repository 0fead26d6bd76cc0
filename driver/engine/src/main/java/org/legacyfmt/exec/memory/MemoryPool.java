package org.legacyfmt.exec.memory;

import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** One connection's share of the {@link ProcessMemory}: a limit on its operators and the blocks that it has cached. */
public final class MemoryPool implements Cache, AutoCloseable {
    private static final ProcessMemory PROCESS = ProcessMemory.INSTANCE;

    final BlockCache blocks = new BlockCache(key -> PROCESS.blockOwners.remove(key, this));
    final Set<QueryMemory> queries = new HashSet<>();

    private final long limit;
    private final WeakReference<Object> owner;
    private long reserved;
    private boolean closed;

    private MemoryPool(long limit, Object owner) {
        this.limit = Math.min(limit, ProcessMemory.CAPACITY);
        this.owner = new WeakReference<>(owner);
    }

    /** If the owner is collected without having closed the pool, its memory goes back to the process. */
    public static MemoryPool open(long limit, Object owner) {
        MemoryPool pool = new MemoryPool(limit, owner);
        PROCESS.add(pool);
        return pool;
    }

    public long limit() {
        return limit;
    }

    /** Also ages the cached blocks. */
    public QueryMemory startQuery() {
        QueryMemory query = new QueryMemory(this);
        blocks.startStatement();
        synchronized (PROCESS) {
            queries.add(query);
        }
        return query;
    }

    @Override
    public <T extends Entry> T get(Object key, Class<T> type, Supplier<T> loader) {
        Entry kept = find(key);
        return type.cast(kept != null ? kept : offer(key, loader.get()));
    }

    @Override
    public <T extends Entry> T share(Object key, Class<T> type, long expectedBytes, Supplier<T> loader) {
        QueryMemory.Caller caller = QueryMemory.caller();
        if (caller != null) {
            return type.cast(PROCESS.shared.get(key, expectedBytes, loader, caller.query(), caller.cancellation()));
        }
        // Planning and metadata calls ask outside any statement.
        try (QueryMemory query = new QueryMemory(this)) {
            return type.cast(PROCESS.shared.get(key, expectedBytes, loader, query, Cancellation.NEVER));
        }
    }

    @Override
    public void close() {
        synchronized (PROCESS) {
            closed = true;
            List.copyOf(queries).forEach(QueryMemory::close);
            blocks.evict(Long.MAX_VALUE, false);
            PROCESS.remove(this);
        }
    }

    boolean isAbandoned() {
        return owner.refersTo(null);
    }

    /** What its operators can still reserve, as far as its own limit goes. */
    long free() {
        return limit - reserved;
    }

    void adjust(long bytes) {
        reserved += bytes;
        blocks.evict(blocks.bytes() - free(), false);
    }

    QueryException exhausted(String what) {
        return new QueryException(
                SqlState.OUT_OF_MEMORY,
                String.format(
                        Locale.ROOT,
                        "Not enough memory for %s within %.1f MB. Raise the option memoryLimit%s, or close other result sets",
                        what,
                        limit / (double) (1 << 20),
                        limit == ProcessMemory.CAPACITY
                                ? " and the Java heap (-Xmx), half of which is the most that is used"
                                : ""));
    }

    private static @Nullable Entry find(Object key) {
        MemoryPool holder = PROCESS.blockOwners.get(key);
        return holder == null ? null : holder.blocks.find(key);
    }

    private Entry offer(Object key, Entry loaded) {
        long bytes = BlockCache.weigh(loaded);
        synchronized (PROCESS) {
            Entry first = find(key);
            if (first != null) {
                return first;
            }
            if (!closed && bytes <= free()) {
                blocks.evict(blocks.bytes() + bytes - free(), true);
                if (blocks.bytes() + bytes <= free() && PROCESS.makeRoom(bytes, this)) {
                    blocks.put(key, loaded, bytes);
                    PROCESS.blockOwners.put(key, this);
                }
            }
            return loaded;
        }
    }
}
