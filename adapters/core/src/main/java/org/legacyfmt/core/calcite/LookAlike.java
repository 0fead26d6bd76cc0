package org.legacyfmt.core.calcite;

import com.google.common.base.Ascii;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;

/**
 * What a path is that resembles a format but does not open.
 *
 * @param description goes after the path in a message: {@code it is an SQLite 3 database}
 * @param isDatabase whether it holds tables, so that leaving it out of a folder of databases loses data
 */
public record LookAlike(String description, boolean isDatabase) {
    public static Optional<LookAlike> database(String description) {
        return Optional.of(new LookAlike(description, true));
    }

    /** For a file that no format opens. A failed copy or download leaves only the name to go by. */
    public static Optional<LookAlike> byExtension(Path path, String extension, String kind) {
        if (!Files.isRegularFile(path)
                || !Ascii.toLowerCase(FilePaths.name(path)).endsWith(extension)) {
            return Optional.empty();
        }
        return database(
                FileStamp.of(path).size() == 0
                        ? "it is an empty file"
                        : "it is named like " + kind + ", but does not start as one");
    }

    public static Optional<LookAlike> other(String description) {
        return Optional.of(new LookAlike(description, false));
    }
}
