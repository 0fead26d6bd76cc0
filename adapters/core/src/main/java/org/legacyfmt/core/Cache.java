package org.legacyfmt.core;

import java.util.function.Supplier;

/**
 * Keeps unpacked data between statements, within the memory limit. Connections share what it keeps, so a key must name
 * all that its value depends on. Thread-safe.
 */
public interface Cache {
    Cache NONE = new Cache() {
        @Override
        public <T extends Entry> T get(Object key, Class<T> type, Supplier<T> loader) {
            return loader.get();
        }
    };

    /** An immutable value that knows its size on the heap. */
    interface Entry {
        long retainedBytes();
    }

    /**
     * Returns the kept value, or loads it and perhaps keeps it. Nothing is ever invalidated, so the key must say which
     * state of the file it means, for example by holding a {@link org.legacyfmt.core.io.FileStamp}.
     */
    <T extends Entry> T get(Object key, Class<T> type, Supplier<T> loader);

    /**
     * Like {@link #get}, for a large value that a statement uses throughout, such as a dictionary. The process loads it
     * once and holds one copy, which stays while the connection that asked has a statement running.
     *
     * @param expectedBytes reserved before it is loaded, which may mean waiting for other statements
     */
    default <T extends Entry> T share(Object key, Class<T> type, long expectedBytes, Supplier<T> loader) {
        return get(key, type, loader);
    }
}
