package org.legacyfmt.core.io;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;

/**
 * One state of a file or folder: stamps differ once it is written to or replaced.
 *
 * @param inodeChanged a file's ctime, where the system has one. No program can set it back, as it can {@code modified}
 */
public record FileStamp(
        Path path,
        @Nullable Object fileKey,
        long size,
        FileTime modified,
        @Nullable FileTime inodeChanged) {
    private static final String ATTRIBUTES = "fileKey,size,lastModifiedTime,isDirectory";
    private static final String UNIX_ATTRIBUTES = "unix:ctime," + ATTRIBUTES;
    private static final Duration FINE_TICK = Duration.ofMillis(50);

    /** FAT rounds times to two seconds. */
    private static final Duration COARSE_TICK = Duration.ofMillis(2050);

    public static FileStamp of(Path path) {
        try {
            boolean isUnix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
            Map<String, Object> attributes = Files.readAttributes(path, isUnix ? UNIX_ATTRIBUTES : ATTRIBUTES);
            return new FileStamp(
                    path,
                    attributes.get("fileKey"),
                    (Long) requireNonNull(attributes.get("size")),
                    (FileTime) requireNonNull(attributes.get("lastModifiedTime")),
                    Objects.equals(attributes.get("isDirectory"), true) ? null : (FileTime) attributes.get("ctime"));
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
