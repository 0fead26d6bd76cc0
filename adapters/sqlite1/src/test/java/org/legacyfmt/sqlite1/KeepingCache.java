package org.legacyfmt.sqlite1;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;

/** A cache that forgets nothing. */
final class KeepingCache implements Cache {
    private final Map<Object, Entry> entries = new ConcurrentHashMap<>();

    @Override
    public <T extends Entry> T get(Object key, Class<T> type, Supplier<T> loader) {
        if (!entries.containsKey(key)) {
            entries.put(key, loader.get());
        }
        return type.cast(entries.get(key));
    }
}
