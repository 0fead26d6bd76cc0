package org.legacyfmt.core;

import java.util.function.Supplier;

/** Keeps unpacked data between statements, within the connection's memory limit. Thread-safe. */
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
}
