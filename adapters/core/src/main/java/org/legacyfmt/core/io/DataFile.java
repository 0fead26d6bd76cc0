package org.legacyfmt.core.io;

import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.legacyfmt.core.FormatException;

/**
 * An open file whose reads are checked against its length. Threads may read at once.
 *
 * <p>It is not mapped into memory: a mapped file that is cut short crashes the reader, and Windows cannot delete one.
 * Interrupting a reading thread closes the channel, so statements never share an instance.
 */
public final class DataFile implements AutoCloseable {
    /** The longest array that every JVM allows. */
    public static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    /** The JDK stages heap reads in a direct buffer of the same size, which it keeps for the thread's life. */
    private static final int MAX_READ = 256 * 1024;

    private final FileStamp stamp;
    private final FileChannel channel;

    private DataFile(FileStamp stamp, FileChannel channel) {
        this.stamp = stamp;
        this.channel = channel;
    }

    public static DataFile open(Path path) {
        return open(FileStamp.of(path));
    }

    /** Opens a file whose state is known. The caller must see to it that the file is still in that state. */
    public static DataFile open(FileStamp stamp) {
        Path path = stamp.path();
        // Opening a named pipe would block for ever.
        if (!Files.isRegularFile(path)) {
            throw FormatException.damaged(path, "it is not a regular file");
        }
        try {
            return new DataFile(stamp, FileChannel.open(path, READ));
        } catch (IOException e) {
            throw FormatException.unreadable(path, e);
        }
    }

    /** Returns up to {@code limit} bytes from the start of a file, to tell its format by. */
    public static byte[] head(Path path, int limit) {
        try (DataFile file = open(path)) {
            return file.readBytes(0, Math.min(limit, file.size()), "the header");
        }
    }

    public Path path() {
        return stamp.path();
    }

    /** The file's state just before it was opened. */
    public FileStamp stamp() {
        return stamp;
    }

    public long size() {
        return stamp.size();
    }

    /** Fails unless the region lies within the file. */
    public void checkRegion(long offset, long length, String what) {
        if (offset < 0 || length < 0 || offset > size() || length > size() - offset) {
            throw FormatException.damaged(
                    path(), offset, what + " needs " + length + " bytes, but the file ends at " + size());
        }
    }

    public byte[] readBytes(long offset, long length, String what) {
        checkRegion(offset, length, what);
        if (length > MAX_ARRAY) {
            throw FormatException.overLimit(path(), what + " is " + length + " bytes long");
        }
        byte[] bytes = new byte[(int) length];
        read(offset, ByteBuffer.wrap(bytes), what);
        return bytes;
    }

    /** Fills what remains of the buffer. */
    public void read(long offset, ByteBuffer target, String what) {
        checkRegion(offset, target.remaining(), what);
        int limit = target.limit();
        try {
            for (long position = offset; target.position() < limit; ) {
                target.limit(target.position() + Math.min(limit - target.position(), MAX_READ));
                int count = channel.read(target, position);
                if (count < 0) {
                    throw FormatException.changed(path());
                }
                position += count;
            }
        } catch (IOException e) {
            throw FormatException.unreadable(path(), e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw FormatException.unreadable(path(), e);
        }
    }
}
