package org.legacyfmt.core.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;

/** One state of a file or folder: stamps differ once it is written to or replaced. */
public record FileStamp(Path path, @Nullable Object fileKey, long size, FileTime modified) {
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
}
