package org.legacyfmt.exec.memory;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;

/**
 * Unpacked data, least recently used first. What the current or the last statement used is not <em>stale</em>, and is
 * not evicted for other entries: otherwise a repeated scan that is larger than the cache would never find anything.
 */
final class BlockCache {
    private static final int BYTES_PER_ENTRY = 200;

    private final Map<Object, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);
    private final Consumer<Object> onEviction;
    private long bytes;
    private long statement;

    BlockCache(Consumer<Object> onEviction) {
        this.onEviction = onEviction;
    }

    static long weigh(Cache.Entry entry) {
        return entry.retainedBytes() + BYTES_PER_ENTRY;
    }

    synchronized void startStatement() {
        statement++;
    }

    synchronized long bytes() {
        return bytes;
    }

    synchronized Cache.@Nullable Entry find(Object key) {
        Slot slot = slots.get(key);
        if (slot == null) {
            return null;
        }
        slot.lastUse = statement;
        return slot.entry;
    }

    synchronized void put(Object key, Cache.Entry entry, long weight) {
        slots.put(key, new Slot(entry, weight, statement));
        bytes += weight;
    }

    /** Tries to free the wanted bytes, and returns how many it did. */
    synchronized long evict(long wanted, boolean onlyStale) {
        long freed = 0;
        Iterator<Map.Entry<Object, Slot>> oldestFirst = slots.entrySet().iterator();
        while (freed < wanted && oldestFirst.hasNext()) {
            Map.Entry<Object, Slot> oldest = oldestFirst.next();
            Slot slot = oldest.getValue();
            if (onlyStale && slot.lastUse >= statement - 1) {
                break;
            }
            onEviction.accept(oldest.getKey());
            oldestFirst.remove();
            freed += slot.weight;
        }
        bytes -= freed;
        return freed;
    }

    private static final class Slot {
        final Cache.Entry entry;
        final long weight;
        long lastUse;

        Slot(Cache.Entry entry, long weight, long lastUse) {
            this.entry = entry;
            this.weight = weight;
            this.lastUse = lastUse;
        }
    }
}
