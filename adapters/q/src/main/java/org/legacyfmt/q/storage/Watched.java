package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.FileStamp;

/** Something read from a file or folder, which holds for as long as the stamp does. */
record Watched<T>(FileStamp stamp, boolean settled, T value) {
    private static final Duration FINE_TICK = Duration.ofMillis(50);
    /** FAT rounds times to two seconds. */
    private static final Duration COARSE_TICK = Duration.ofMillis(2050);

    /** Returns the earlier reading if the path has not changed since, and otherwise a new one. */
    static <T> Watched<T> refresh(@Nullable Watched<T> earlier, Path path, Function<FileStamp, T> reader) {
        Instant now = Instant.now();
        FileStamp stamp = FileStamp.of(path);
        if (earlier != null && earlier.settled && earlier.stamp.equals(stamp)) {
            return earlier;
        }
        return new Watched<>(stamp, isSettled(stamp, now), reader.apply(stamp));
    }

    /** Whether any further write must change the stamp. Two writes in one tick of a file system's clock may not. */
    static boolean isSettled(FileStamp stamp, Instant now) {
        Instant modified = stamp.modified().toInstant();
        Duration tick = modified.get(ChronoField.NANO_OF_SECOND) == 0 ? COARSE_TICK : FINE_TICK;
        return modified.isBefore(now.minus(tick)) || modified.isAfter(now.plus(tick));
    }
}
