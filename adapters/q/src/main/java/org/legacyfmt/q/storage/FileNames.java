package org.legacyfmt.q.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.legacyfmt.core.FormatException;

/** The names of files in a database. */
final class FileNames {
    private FileNames() {}

    /** Fails unless a name found in a file is that of a direct child of a folder, on any operating system. */
    static void check(String name, Path foundIn) {
        if (name.isEmpty() || name.equals(".") || name.equals("..") || name.contains("/") || name.contains("\\")) {
            throw notAFileName(name, foundIn);
        }
        try {
            // On Windows, C:name has a root but no separator.
            if (foundIn.getFileSystem().getPath(name).getRoot() != null) {
                throw notAFileName(name, foundIn);
            }
        } catch (InvalidPathException e) {
            throw FormatException.unsupported(foundIn, "this system or its locale allows no file named '" + name + "'");
        }
    }

    static Path companion(Path column, String suffix) {
        return column.resolveSibling(of(column) + suffix);
    }

    static String of(Path path) {
        return String.valueOf(path.getFileName());
    }

    /** The entries of a folder by name, without hidden files, companions and those that q is told to ignore. */
    static List<Path> list(Path folder) {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, entry -> !isIgnored(of(entry)))) {
            stream.forEach(entries::add);
        } catch (IOException e) {
            throw FormatException.unreadable(folder, e);
        } catch (DirectoryIteratorException e) {
            throw FormatException.unreadable(folder, requireNonNull(e.getCause()));
        }
        entries.sort(Comparator.comparing(FileNames::of));
        return entries;
    }

    private static boolean isIgnored(String name) {
        return name.startsWith(".") || name.endsWith("$") || name.endsWith("#");
    }

    private static FormatException notAFileName(String name, Path foundIn) {
        return FormatException.damaged(foundIn, "'" + name + "' is not the name of a file within the database");
    }
}
