package org.legacyfmt.q.storage;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;

/** What one statement reads with. Thread-safe. */
public record ReadContext(Cache cache, Charset charset, Cancellation cancellation, Instant began) {
    /** What the key of a cached entry takes on the heap, with its path. */
    static final int KEY_BYTES = 600;

    public static ReadContext beginningNow(Cache cache, Charset charset, Cancellation cancellation) {
        return new ReadContext(cache, charset, cancellation, Instant.now());
    }

    /**
     * Returns the state of a file, which must not have been written since the statement began. Its time tells, so that
     * a statement need not look at thousands of files up front to see them as they were.
     */
    FileStamp stamp(Path path) {
        FileStamp stamp = FileStamp.of(path);
        if (isNewer(stamp)) {
            throw FormatException.changed(path);
        }
        return stamp;
    }

    /** Whether the file was written since the statement began. A time in the future comes from a wrong clock. */
    boolean isNewer(FileStamp stamp) {
        Instant modified = stamp.modified().toInstant();
        return modified.isAfter(began) && !modified.isAfter(Instant.now());
    }

    <T extends Cache.Entry> T cached(FileStamp stamp, Class<T> type, Supplier<T> loader) {
        return cached(stamp, 0, type, loader);
    }

    /** Loads a numbered piece of a file through the cache, unless the file could still change under the same stamp. */
    <T extends Cache.Entry> T cached(FileStamp stamp, int piece, Class<T> type, Supplier<T> loader) {
        return stamp.isSettled(began) ? cache.get(new Key(stamp, piece, type, charset), type, loader) : loader.get();
    }

    private record Key(FileStamp stamp, int piece, Class<?> type, Charset charset) {}
}
