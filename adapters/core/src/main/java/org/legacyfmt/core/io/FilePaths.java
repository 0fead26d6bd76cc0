package org.legacyfmt.core.io;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;

/** Questions about paths, whose failures are {@link FormatException}s. */
public final class FilePaths {
    private FilePaths() {}

    /** The last name of a path, or the path itself if it is a root. */
    public static String name(Path path) {
        Path name = path.getFileName();
        return (name == null ? path : name).toString();
    }

    /** A file's name without its extension, unless nothing else would be left. */
    public static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) : name;
    }

    /** What follows the {@link #stem} and its dot, in lower case. */
    public static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot > 0 ? Ascii.toLowerCase(name.substring(dot + 1)) : "";
    }

    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw FormatException.unreadable(path, e);
        }
    }

    /** The bytes in a file, or in the files under a folder. Inner links and what cannot be reached count as nothing. */
    public static long size(Path path, Cancellation cancellation) {
        long[] total = {0};
        try {
            Files.walkFileTree(path.toRealPath(), new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    cancellation.check();
                    total[0] += attributes.isRegularFile() ? attributes.size() : 0;
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException failure) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException goneOrForbidden) {
            return total[0];
        }
        return total[0];
    }

    /** The wanted entries of a folder, by name. */
    public static List<Path> list(Path folder, Predicate<Path> wanted) {
        List<Path> entries = listUnsorted(folder, wanted);
        entries.sort(Comparator.comparing(FilePaths::name));
        return entries;
    }

    /** The wanted entries of a folder, in the file system's own order. */
    public static List<Path> listUnsorted(Path folder, Predicate<Path> wanted) {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, wanted::test)) {
            stream.forEach(entries::add);
        } catch (IOException e) {
            throw FormatException.unreadable(folder, e);
        } catch (DirectoryIteratorException e) {
            throw FormatException.unreadable(folder, requireNonNull(e.getCause()));
        }
        return entries;
    }
}
