package org.legacyfmt.core.calcite;

import com.google.common.cache.CacheBuilder;
import java.util.Map;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;

/** Stock Calcite has no memory budget, so a model keeps only shared values, and only while the heap has room. */
final class ModelCache implements Cache {
    private final Map<Object, Entry> shared =
            CacheBuilder.newBuilder().softValues().<Object, Entry>build().asMap();

    @Override
    public <T extends Entry> T get(Object key, Class<T> type, Supplier<T> loader) {
        return loader.get();
    }

    @Override
    public <T extends Entry> T share(Object key, Class<T> type, long expectedBytes, Supplier<T> loader) {
        Entry known = shared.get(key);
        if (known == null) {
            known = loader.get();
            shared.put(key, known);
        }
        return type.cast(known);
    }
}
