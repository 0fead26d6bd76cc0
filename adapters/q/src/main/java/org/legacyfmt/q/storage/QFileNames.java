package org.legacyfmt.q.storage;

import com.google.common.base.CharMatcher;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FilePaths;

/** The names of files in a database. */
public final class QFileNames {
    private QFileNames() {}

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
        return column.resolveSibling(FilePaths.name(column) + suffix);
    }

    /** The entries of a folder by name, without hidden files, companions and those that q is told to ignore. */
    public static List<Path> list(Path folder) {
        return FilePaths.list(folder, entry -> !isIgnored(FilePaths.name(entry)));
    }

    /** The name of the column that a file is, or is the companion of: {@code price} for {@code price#}. */
    public static String columnName(Path file) {
        return CharMatcher.is('#').trimTrailingFrom(FilePaths.name(file));
    }

    public static boolean isCompanionOfAFile(Path file) {
        return FilePaths.name(file).endsWith("#") && Files.isRegularFile(file.resolveSibling(columnName(file)));
    }

    private static boolean isIgnored(String name) {
        return name.startsWith(".") || name.endsWith("$") || name.endsWith("#");
    }

    private static FormatException notAFileName(String name, Path foundIn) {
        return FormatException.damaged(foundIn, "'" + name + "' is not the name of a file within the database");
    }
}
