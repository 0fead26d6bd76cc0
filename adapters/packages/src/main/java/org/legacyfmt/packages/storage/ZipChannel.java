package org.legacyfmt.packages.storage;

import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.DataFile;

/** Lends a {@link DataFile} to the zip library, and bounds the directory, which the library holds in memory whole. */
final class ZipChannel implements SeekableByteChannel {
    private static final int MAX_DIRECTORY_BYTES = 8 << 20;

    private final DataFile file;
    private long position;
    private long bytesLeft = MAX_DIRECTORY_BYTES;

    ZipChannel(DataFile file) {
        this.file = file;
    }

    /** Lifts the bound. */
    void directoryIsRead() {
        bytesLeft = Long.MAX_VALUE;
    }

    @Override
    public int read(ByteBuffer target) {
        if (position >= size()) {
            return -1;
        }
        int count = (int) Math.min(target.remaining(), size() - position);
        bytesLeft -= count;
        if (bytesLeft < 0) {
            throw FormatException.overLimit(
                    file.path(), "its list of members takes more than " + (MAX_DIRECTORY_BYTES >> 20) + " MiB");
        }
        file.read(position, target.slice(target.position(), count), "a part of the zip file");
        target.position(target.position() + count);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long newPosition) {
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    /** The file belongs to whoever opened it. */
    @Override
    public void close() {}
}
