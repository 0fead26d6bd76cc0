package org.legacyfmt.q;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;

/** Keeps everything. */
final class MapCache implements Cache {
    private final Map<Object, Entry> entries = new HashMap<>();

    @Override
    public synchronized <T extends Entry> T get(Object key, Class<T> type, Supplier<T> loader) {
        if (!entries.containsKey(key)) {
            entries.put(key, loader.get());
        }
        return type.cast(entries.get(key));
    }

    synchronized long retainedBytes() {
        return entries.values().stream().mapToLong(Entry::retainedBytes).sum();
    }
}
