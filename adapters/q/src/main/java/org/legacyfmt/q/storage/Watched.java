package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.FileStamp;

/** Something read from a file or folder, which holds for as long as the stamp does. */
public record Watched<T>(FileStamp stamp, boolean settled, T value) {

    public boolean isCurrent() {
        return settled && stamp.isCurrent();
    }

    /** Returns the earlier reading if the path has not changed since, and otherwise a new one. */
    public static <T> Watched<T> refresh(@Nullable Watched<T> earlier, Path path, Function<FileStamp, T> reader) {
        Instant now = Instant.now();
        FileStamp stamp = FileStamp.of(path);
        if (earlier != null && earlier.settled && earlier.stamp.equals(stamp)) {
            return earlier;
        }
        return new Watched<>(stamp, stamp.isSettled(now), reader.apply(stamp));
    }
}
