package org.legacyfmt.function.registry;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A small memo: a pattern or a format is mostly the same from row to row, or in a join one of a few. For one thread. */
public final class RecentResults<K, V> {
    private static final int MAX_ENTRIES = 256;

    private final Map<K, V> recent = new HashMap<>();
    private final Function<K, V> function;
    private @Nullable K key;
    private @Nullable V result;

    public RecentResults(Function<K, V> function) {
        this.function = function;
    }

    public V of(K wanted) {
        if (result == null || !wanted.equals(key)) {
            if (recent.size() == MAX_ENTRIES) {
                recent.clear();
            }
            result = recent.computeIfAbsent(wanted, function);
            key = wanted;
        }
        return result;
    }
}
