package org.legacyfmt.hyper;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.io.TempFolder;

/** Keeps everything until it is cleared, and counts the objects that had to be read. */
final class CountingCache implements Cache {
    private final Map<Object, Entry> entries = new HashMap<>();
    private int loads;

    OpenContext context() {
        return new OpenContext(Map.of(), this, TempFolder.inDefaultDirectory());
    }

    @Override
    public <T extends Entry> T get(Object key, Class<T> type, Supplier<T> loader) {
        return type.cast(entries.computeIfAbsent(key, absent -> {
            loads++;
            return loader.get();
        }));
    }

    int loads() {
        return loads;
    }

    long retainedBytes() {
        return entries.values().stream().mapToLong(Entry::retainedBytes).sum();
    }

    void clear() {
        entries.clear();
    }
}
