package org.legacyfmt.function.registry;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A small memo: a pattern or a format is mostly the same from row to row, or in a join one of a few. For one thread. */
public final class RecentResults<K, V> {
    private static final int MAX_ENTRIES = 256;

    /** A result is about as large as its key, and lies outside the memory budget. */
    private static final int MAX_KEY_CHARACTERS = 1 << 16;

    private final Map<K, V> recent = new HashMap<>();
    private final Function<K, V> function;
    private @Nullable K key;
    private @Nullable V result;
    private long keyCharacters;

    public RecentResults(Function<K, V> function) {
        this.function = function;
    }

    public V of(K wanted) {
        if (result == null || !wanted.equals(key)) {
            V known = recent.get(wanted);
            result = known != null ? known : compute(wanted);
            key = wanted;
        }
        return result;
    }

    private V compute(K wanted) {
        if (recent.size() == MAX_ENTRIES || keyCharacters > MAX_KEY_CHARACTERS) {
            recent.clear();
            keyCharacters = 0;
        }
        V computed = function.apply(wanted);
        recent.put(wanted, computed);
        keyCharacters += String.valueOf(wanted).length();
        return computed;
    }
}
