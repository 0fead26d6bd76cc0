package org.legacyfmt.core.io;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/** A connection's private folder: made at first use, readable by its owner alone, and removed on close. */
public final class TempFolder implements AutoCloseable {
    private final Path parent;
    private @Nullable Path folder;
    private boolean closed;

    public TempFolder(Path parent) {
        this.parent = parent;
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
            if (folder == null) {
                folder = Files.createTempDirectory(parent, "legacyfmt-");
            }
            return Files.createTempFile(folder, null, null);
        } catch (IOException e) {
            throw new FormatException(Fault.UNREADABLE, "Cannot write to " + parent + " (option tempDirectory)", e);
        }
    }

    /** Removes one of its files before the connection closes. */
    public void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new FormatException(Fault.UNREADABLE, "Cannot remove the temporary file " + file, e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        Path made = folder;
        folder = null;
        if (made == null || Files.notExists(made)) {
            return;
        }
        try {
            MoreFiles.deleteRecursively(made, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new FormatException(Fault.UNREADABLE, "Cannot remove the temporary folder " + made, e);
        }
    }
}
