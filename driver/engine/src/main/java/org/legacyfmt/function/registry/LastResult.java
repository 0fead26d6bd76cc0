package org.legacyfmt.function.registry;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A memo of one entry, since a pattern or a format is mostly the same from row to row. For one thread. */
public final class LastResult<K, V> {
    private final Function<K, V> function;
    private @Nullable K key;
    private @Nullable V result;

    public LastResult(Function<K, V> function) {
        this.function = function;
    }

    public V of(K wanted) {
        if (result == null || !wanted.equals(key)) {
            result = function.apply(wanted);
            key = wanted;
        }
        return result;
    }
}
