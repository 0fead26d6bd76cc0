package org.legacyfmt.exec.memory;

import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/**
 * One connection's budget. Operators come first and the cache has the rest. All pools together stay under a ceiling, so
 * that many connections cannot exhaust the host's heap; hence one lock for all, which is taken only when memory grows.
 */
public final class MemoryPool implements AutoCloseable {
    private static final long CEILING = Runtime.getRuntime().maxMemory() / 2;

    /** Weak, so that a connection that nobody closed gives its share back when it is collected. */
    private static final Set<MemoryPool> POOLS = Collections.newSetFromMap(new WeakHashMap<>());

    private final long limit;
    private final BlockCache cache = new BlockCache();
    private long reserved;

    private MemoryPool(long limit) {
        this.limit = Math.min(limit, CEILING);
    }

    public static MemoryPool open(long limit) {
        MemoryPool pool = new MemoryPool(limit);
        synchronized (POOLS) {
            POOLS.add(pool);
        }
        return pool;
    }

    public long limit() {
        return limit;
    }

    public Cache cache() {
        return new Cache() {
            @Override
            public <T extends Entry> T get(Object key, Class<T> type, Supplier<T> loader) {
                Entry kept = cache.find(key);
                return type.cast(kept != null ? kept : offer(key, loader.get()));
            }
        };
    }

    /** Ages the cache's entries. */
    public void startStatement() {
        cache.startStatement();
    }

    @Override
    public void close() {
        synchronized (POOLS) {
            POOLS.remove(this);
            cache.evict(Long.MAX_VALUE, false);
        }
    }

    /** Reserves bytes if that leaves {@code spare} more for other operators. */
    boolean tryReserve(long bytes, long spare) {
        synchronized (POOLS) {
            long everywhere = POOLS.stream().mapToLong(pool -> pool.reserved).sum();
            if (bytes + spare > Math.min(limit - reserved, CEILING - everywhere)) {
                return false;
            }
            reserve(bytes);
            return true;
        }
    }

    /** Reserves bytes whatever the limit. */
    void reserve(long bytes) {
        synchronized (POOLS) {
            reserved += bytes;
            makeRoom(0, false);
        }
    }

    void release(long bytes) {
        synchronized (POOLS) {
            reserved -= bytes;
        }
    }

    QueryException exhausted(String what) {
        return new QueryException(
                SqlState.OUT_OF_MEMORY,
                String.format(
                        Locale.ROOT,
                        "Not enough memory for %s within %.1f MB. Raise the option memoryLimit%s, or close other"
                                + " result sets",
                        what,
                        limit / (double) (1 << 20),
                        limit == CEILING ? " and the Java heap (-Xmx), half of which is the most that is used" : ""));
    }

    private Cache.Entry offer(Object key, Cache.Entry loaded) {
        long bytes = BlockCache.weigh(loaded);
        synchronized (POOLS) {
            Cache.Entry first = cache.find(key);
            if (first != null) {
                return first;
            }
            if (POOLS.contains(this) && bytes <= limit - reserved && makeRoom(bytes, true)) {
                cache.put(key, loaded, bytes);
            }
            return loaded;
        }
    }

    /** Evicts from this cache for the limit, and from any for the ceiling. Says whether the bytes now fit. */
    private boolean makeRoom(long bytes, boolean onlyStale) {
        cache.evict(used() + bytes - limit, onlyStale);
        long excess = POOLS.stream().mapToLong(MemoryPool::used).sum() + bytes - CEILING;
        for (MemoryPool pool : POOLS) {
            if (excess > 0 && pool != this) {
                excess -= pool.cache.evict(excess, onlyStale && pool.used() <= used());
            }
        }
        excess -= cache.evict(excess, onlyStale);
        return excess <= 0 && used() + bytes <= limit;
    }

    private long used() {
        return reserved + cache.bytes();
    }
}
