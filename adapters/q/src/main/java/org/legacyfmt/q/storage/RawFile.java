package org.legacyfmt.q.storage;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;

/** The stored bytes of one state of a file, for one thread. Any read fails once the file has changed. */
final class RawFile implements AutoCloseable {
    /** A wide table has more files than a process may open. Those beyond this many are opened anew for each read. */
    private static final Semaphore DESCRIPTORS = new Semaphore(64);

    private final FileStamp stamp;
    private final boolean mayGrow;
    private @Nullable DataFile held;

    /** @param mayGrow whether appending leaves the stamped bytes readable, as it does in a log */
    RawFile(FileStamp stamp, boolean mayGrow) {
        this.mayGrow = mayGrow;
        this.stamp = stamp;
    }

    FileStamp stamp() {
        return stamp;
    }

    void read(long offset, byte[] target, int length) {
        DataFile file = held;
        try {
            file = file == null ? DataFile.open(stamp) : file;
            file.read(offset, ByteBuffer.wrap(target, 0, length), "a read");
            checkUnchanged(FileStamp.of(stamp.path()));
            if (held == null && offset + length < stamp.size() && DESCRIPTORS.tryAcquire()) {
                held = file;
            }
        } catch (FormatException e) {
            throw Files.notExists(stamp.path()) ? FormatException.changed(stamp.path()) : e;
        } finally {
            if (held == null && file != null) {
                file.close();
            }
        }
    }

    @Override
    public void close() {
        DataFile file = held;
        held = null;
        if (file != null) {
            DESCRIPTORS.release();
            file.close();
        }
    }

    private void checkUnchanged(FileStamp now) {
        // A write sets the time before the size, so an append can show as a new time alone.
        boolean grown = mayGrow && Objects.equals(now.fileKey(), stamp.fileKey()) && now.size() >= stamp.size();
        if (!grown && !now.equals(stamp)) {
            throw FormatException.changed(stamp.path());
        }
    }
}
