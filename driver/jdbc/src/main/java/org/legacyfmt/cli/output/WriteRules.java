package org.legacyfmt.cli.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Session;

/** Says where a command may write: never into a database, and over a file only on request. */
public final class WriteRules {
    private final Session session;
    private final boolean overwrite;
    private final Map<Path, Path> databasesByRealPath = new HashMap<>();

    public WriteRules(Session session, boolean overwrite) {
        this.session = session;
        this.overwrite = overwrite;
        for (Catalog catalog : session.catalogs()) {
            Database database = catalog.database();
            Stream.concat(Stream.of(database.path()), database.externalFolders().stream())
                    .forEach(path -> databasesByRealPath.put(real(path), path));
        }
    }

    /** Whether the user lets the command replace files that it did not write. */
    public boolean overwrites() {
        return overwrite;
    }

    /** Refuses, before any work is done, a file that may not be written. */
    public void check(Path file) {
        checkPlace(file);
        if (!overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new CommandException(file + " exists; give --overwrite to replace it");
        }
    }

    /** Refuses a file that may not be written even on request. */
    public void checkPlace(Path file) {
        for (Path above = real(file); above != null; above = above.getParent()) {
            Path database = databasesByRealPath.get(above);
            if (database != null) {
                throw new CommandException(
                        "Will not write " + file + " into the database " + database + "; choose a place outside it");
            }
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new CommandException("Cannot write " + file + ": it is not a plain file");
        }
        // A database may have files outside its own folder, such as the domain above a table that was opened alone.
        if (Files.exists(file) && session.isDatabaseFile(file)) {
            throw new CommandException("Will not write over " + file + ", which belongs to a database");
        }
    }

    /** Follows the links in as much of a path as exists. */
    public static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        try {
            return parent == null || Files.exists(absolute)
                    ? absolute.toRealPath()
                    : real(parent).resolve(absolute.getFileName()).normalize();
        } catch (IOException e) {
            throw CommandException.cannot("reach " + path, e);
        }
    }
}
