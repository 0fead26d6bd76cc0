package org.legacyfmt.testing.scan;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;

/** Keeps everything until it is cleared, and counts what had to be loaded. */
public final class KeepingCache implements Cache {
    private final Map<Object, Entry> entries = new HashMap<>();
    private int loads;

    @Override
    public synchronized <T extends Entry> T get(Object key, Class<T> type, Supplier<T> loader) {
        // A loader may use the cache itself, which computeIfAbsent does not allow.
        Entry entry = entries.get(key);
        if (entry == null) {
            loads++;
            entry = loader.get();
            entries.put(key, entry);
        }
        return type.cast(entry);
    }

    public synchronized int loads() {
        return loads;
    }

    public synchronized long retainedBytes() {
        return entries.values().stream().mapToLong(Entry::retainedBytes).sum();
    }

    public synchronized void clear() {
        entries.clear();
    }
}
