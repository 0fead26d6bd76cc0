package org.legacyfmt.exec.memory;

import com.google.common.collect.MapMaker;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;

/**
 * Large immutable values, such as q's symbol domains, of which the process holds one copy. A value is pinned while a
 * statement that asked for it runs, and can be evicted after that. Guarded by the {@link ProcessMemory}.
 */
final class SharedValues {
    private record Slot(Cache.Entry value, long bytes, Set<QueryMemory> pins) {}

    private final ProcessMemory process;
    private final Map<Object, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);
    private final Set<Object> loading = new HashSet<>();

    /** An evicted value that something still refers to is taken back, and not loaded a second time. */
    private final Map<Object, Cache.Entry> evicted = new MapMaker().weakValues().makeMap();

    private long pinnedBytes;
    private long idleBytes;

    SharedValues(ProcessMemory process) {
        this.process = process;
    }

    long pinnedBytes() {
        return pinnedBytes;
    }

    long idleBytes() {
        return idleBytes;
    }

    Cache.Entry get(
            Object key,
            long expectedBytes,
            Supplier<? extends Cache.Entry> loader,
            QueryMemory query,
            Cancellation cancellation) {
        synchronized (process) {
            while (loading.contains(key)) {
                process.pause(query, cancellation);
            }
            Slot slot = slots.get(key);
            Cache.Entry known = slot != null ? slot.value() : evicted.remove(key);
            if (known != null) {
                return pin(key, known, query);
            }
            loading.add(key);
        }
        long reserved = 0;
        Cache.Entry loaded = null;
        try {
            query.reserveBuffers(expectedBytes, "a dictionary", cancellation);
            reserved = expectedBytes;
            loaded = loader.get();
            return loaded;
        } finally {
            synchronized (process) {
                loading.remove(key);
                query.releaseBuffers(reserved);
                if (loaded != null) {
                    pin(key, loaded, query);
                }
            }
        }
    }

    /** What one statement pins and a waiting one does not. */
    long pinnedOnlyByOthers(QueryMemory holder, QueryMemory waiter) {
        return slots.values().stream()
                .filter(slot -> slot.pins().contains(holder) && !slot.pins().contains(waiter))
                .mapToLong(Slot::bytes)
                .sum();
    }

    void unpin(QueryMemory query) {
        for (Slot slot : slots.values()) {
            if (slot.pins().remove(query) && slot.pins().isEmpty()) {
                pinnedBytes -= slot.bytes();
                idleBytes += slot.bytes();
            }
        }
    }

    /** Tries to free the wanted bytes, least recently used first, and returns how many it did. */
    long evict(long wanted) {
        long freed = 0;
        Iterator<Map.Entry<Object, Slot>> oldestFirst = slots.entrySet().iterator();
        while (freed < wanted && oldestFirst.hasNext()) {
            Map.Entry<Object, Slot> oldest = oldestFirst.next();
            if (oldest.getValue().pins().isEmpty()) {
                freed += oldest.getValue().bytes();
                evicted.put(oldest.getKey(), oldest.getValue().value());
                oldestFirst.remove();
            }
        }
        idleBytes -= freed;
        return freed;
    }

    void clear() {
        evict(Long.MAX_VALUE);
        evicted.clear();
    }

    private Cache.Entry pin(Object key, Cache.Entry value, QueryMemory query) {
        Slot slot = slots.get(key);
        if (slot == null) {
            slot = new Slot(value, BlockCache.weigh(value), new HashSet<>());
            slots.put(key, slot);
            idleBytes += slot.bytes();
        }
        if (slot.pins().add(query) && slot.pins().size() == 1) {
            idleBytes -= slot.bytes();
            pinnedBytes += slot.bytes();
            process.makeRoom(0, null);
        }
        return value;
    }
}
