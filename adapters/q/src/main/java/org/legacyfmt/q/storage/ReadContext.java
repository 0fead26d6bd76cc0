package org.legacyfmt.q.storage;

import java.nio.charset.Charset;
import java.nio.file.Files;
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

    /** A context that sees the files as they are now, and not as they were when the statement began. */
    public ReadContext beginningNow() {
        return beginningNow(cache, charset, cancellation);
    }

    /** A context for bulk reads that would only push useful blocks out of the cache. */
    public ReadContext withoutCache() {
        return new ReadContext(Cache.NONE, charset, cancellation, began);
    }

    /** Whether a path that is missing went after the statement began, by the time of the nearest folder that is left. */
    public boolean hasGoneSinceBeginning(Path path) {
        Path folder = path;
        while (folder != null && !Files.isDirectory(folder)) {
            folder = folder.getParent();
        }
        return folder != null && isNewer(FileStamp.of(folder));
    }

    /**
     * Returns the state of a file, which must not have been written since the statement began. Its time tells, so that
     * a statement need not look at thousands of files up front to see them as they were.
     */
    FileStamp stamp(Path path) {
        FileStamp stamp;
        try {
            stamp = FileStamp.of(path);
        } catch (FormatException e) {
            boolean gone =
                    Files.notExists(path) && (Files.notExists(path.resolveSibling(".")) || hasGoneSinceBeginning(path));
            throw gone ? FormatException.changed(path) : e;
        }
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

    /** Loads a piece of a file, such as a block, through the cache, unless a write might not change its stamp. */
    <T extends Cache.Entry> T cached(FileStamp stamp, Object piece, Class<T> type, Supplier<T> loader) {
        return stamp.isSettled(began) ? cache.get(new Key(stamp, piece, type, charset), type, loader) : loader.get();
    }

    private record Key(FileStamp stamp, Object piece, Class<?> type, Charset charset) {}
}
