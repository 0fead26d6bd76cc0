package org.legacyfmt.core.io;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;

/** One state of a file or folder: stamps differ once it is written to or replaced. */
public record FileStamp(Path path, @Nullable Object fileKey, long size, FileTime modified) {
    private static final Duration FINE_TICK = Duration.ofMillis(50);

    /** FAT rounds times to two seconds. */
    private static final Duration COARSE_TICK = Duration.ofMillis(2050);

    public static FileStamp of(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return new FileStamp(path, attributes.fileKey(), attributes.size(), attributes.lastModifiedTime());
        } catch (IOException e) {
            throw FormatException.unreadable(path, e);
        }
    }

    public boolean isCurrent() {
        return Files.exists(path) && equals(of(path));
    }

    /** Whether any write from {@code now} on must change the stamp. Two in one tick of a file system's clock may not. */
    public boolean isSettled(Instant now) {
        Instant written = modified.toInstant();
        Duration tick = written.get(NANO_OF_SECOND) == 0 ? COARSE_TICK : FINE_TICK;
        return written.isBefore(now.minus(tick)) || written.isAfter(now.plus(tick));
    }
}
