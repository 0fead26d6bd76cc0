package org.legacyfmt.session;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/** A path as a user writes it: as a file chooser gives it, or starting with {@code ~/} or {@code file:}. */
final class UserPath {
    private static final String FILE_SCHEME = "file:";

    private UserPath() {}

    /** Returns the absolute path of something that exists. Symbolic links stay, as they name the catalog. */
    static Path existing(String text) {
        if (text.isBlank()) {
            throw new FormatException(Fault.NOT_A_DATABASE, "No path is given: name a database's file or folder");
        }
        Path path = parse(text)
                .orElseThrow(() -> new FormatException(Fault.UNREADABLE, "'" + text + "' is not a valid path"))
                .toAbsolutePath();
        try {
            Path real = path.toRealPath();
            // Dropping "link/.." from a path changes where it leads.
            Path tidy = path.normalize();
            return Files.exists(tidy) && Files.isSameFile(tidy, real) ? tidy : real;
        } catch (IOException e) {
            throw FormatException.unreadable(path, e);
        }
    }

    /** Returns nothing if the file system allows no such name. */
    static Optional<Path> parse(String text) {
        try {
            if (text.equals("~") || text.startsWith("~/") || text.startsWith("~" + File.separator)) {
                return Optional.of(Path.of(System.getProperty("user.home"), text.substring(1)));
            }
            boolean uri = text.regionMatches(true, 0, FILE_SCHEME, 0, FILE_SCHEME.length());
            return Optional.of(uri ? fromUri(text.substring(FILE_SCHEME.length())) : Path.of(text));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static Path fromUri(String afterScheme) {
        String local = afterScheme.replaceFirst("^//(localhost)?/", "/");
        try {
            return Path.of(URI.create(URI.create(FILE_SCHEME + local).toASCIIString()));
        } catch (IllegalArgumentException notEscaped) {
            // People also put "file:" before a plain path, spaces and all.
            return Path.of(local.replaceFirst("^/(?=[A-Za-z]:)", ""));
        }
    }
}
