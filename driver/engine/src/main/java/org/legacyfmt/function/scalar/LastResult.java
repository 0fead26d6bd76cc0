package org.legacyfmt.function.scalar;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers a function's last result, as a pattern or a format is mostly the same from row to row. For one thread. */
final class LastResult<K, V> {
    private final Function<K, V> function;
    private @Nullable K key;
    private @Nullable V result;

    LastResult(Function<K, V> function) {
        this.function = function;
    }

    V of(K wanted) {
        if (result == null || !wanted.equals(key)) {
            result = function.apply(wanted);
            key = wanted;
        }
        return result;
    }
}
