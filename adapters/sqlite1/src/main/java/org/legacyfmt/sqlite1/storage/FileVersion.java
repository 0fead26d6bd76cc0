package org.legacyfmt.sqlite1.storage;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;

/**
 * One state of a file, and the small facts that have been worked out about it. Statements share an instance for as long
 * as the file stays the same, so its identity serves as a cache key. Thread-safe.
 */
public final class FileVersion {

    private final Path path;
    private final @Nullable FileStamp stamp;
    private final @Nullable FormatException failure;
    private final boolean settled;
    private final Map<Object, Object> facts = new ConcurrentHashMap<>();

    private FileVersion(Path path, @Nullable FileStamp stamp, @Nullable FormatException failure) {
        this.path = path;
        this.stamp = stamp;
        this.failure = failure;
        this.settled = stamp != null && stamp.isSettled(Instant.now());
    }

    /** The file as it is now, which is {@code known} again if it has not changed. */
    public static FileVersion current(Path path, @Nullable FileVersion known) {
        try {
            FileStamp stamp = FileStamp.of(path);
            return known != null && known.settled && stamp.equals(known.stamp)
                    ? known
                    : new FileVersion(path, stamp, null);
        } catch (FormatException e) {
            return failed(path, e);
        }
    }

    /** A table or index that has no file, and so no records. */
    static FileVersion absent(Path path) {
        return new FileVersion(path, null, null);
    }

    static FileVersion failed(Path path, FormatException failure) {
        return new FileVersion(path, null, failure);
    }

    public Path path() {
        return path;
    }

    public long size() {
        return stamp == null ? 0 : stamp.size();
    }

    public boolean isAbsent() {
        return stamp == null && failure == null;
    }

    /** Works a fact out once. It takes no lock, so that a cancelled statement never waits for another. */
    public <T> T remember(Object key, Class<T> type, Supplier<T> finder) {
        Object fact = facts.get(key);
        if (fact == null) {
            fact = finder.get();
            facts.put(key, fact);
        }
        return type.cast(fact);
    }

    FileStamp stamp() {
        if (stamp == null) {
            throw failure != null ? failure : new IllegalStateException(path + " does not exist");
        }
        return stamp;
    }
}
