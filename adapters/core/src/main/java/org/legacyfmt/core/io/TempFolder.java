package org.legacyfmt.core.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/**
 * A connection's temporary files. They lie in a {@link LockedFolder}, which is made for the first and removed with the
 * last, and made anew if a cleaner has taken it away. Thread-safe.
 */
public final class TempFolder implements AutoCloseable {
    private static final Set<Path> SWEPT_PARENTS = ConcurrentHashMap.newKeySet();

    private final Path parent;
    private final Map<Path, LockedFolder> foldersByFile = new HashMap<>();
    private @Nullable LockedFolder current;
    private boolean closed;

    /** The first one in a directory removes what killed processes have left there, even if it never needs a file. */
    public TempFolder(Path parent) {
        this.parent = parent;
        if (SWEPT_PARENTS.add(parent)) {
            LockedFolder.removeAbandoned(parent);
        }
    }

    public static TempFolder inDefaultDirectory() {
        return new TempFolder(Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** Makes an empty file. Its name is ours, so that no name inside a database can choose a place. */
    public synchronized Path newFile() {
        if (closed) {
            throw new FormatException(Fault.UNREADABLE, "The connection is closed");
        }
        try {
            if (current == null || !current.isIntact()) {
                if (current != null && !foldersByFile.containsValue(current)) {
                    remove(current);
                }
                LockedFolder.removeAbandoned(parent);
                current = LockedFolder.create(parent);
            }
            Path file = Files.createTempFile(current.path(), null, null);
            foldersByFile.put(file, current);
            return file;
        } catch (IOException e) {
            throw new FormatException(Fault.UNREADABLE, "Cannot write to " + parent + " (option tempDirectory)", e);
        }
    }

    /** Removes one of its files before the connection closes. */
    public synchronized void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new FormatException(Fault.UNREADABLE, "Cannot remove the temporary file " + file, e);
        }
        LockedFolder folder = foldersByFile.remove(file);
        if (folder != null && !foldersByFile.containsValue(folder)) {
            remove(folder);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        Set<LockedFolder> folders = new HashSet<>(foldersByFile.values());
        if (current != null) {
            folders.add(current);
        }
        foldersByFile.clear();
        folders.forEach(this::remove);
    }

    private void remove(LockedFolder folder) {
        if (folder.equals(current)) {
            current = null;
        }
        try {
            folder.remove();
        } catch (IOException e) {
            throw new FormatException(Fault.UNREADABLE, "Cannot remove the temporary folder " + folder.path(), e);
        }
    }
}
