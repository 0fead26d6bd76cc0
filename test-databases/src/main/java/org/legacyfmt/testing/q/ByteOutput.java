package org.legacyfmt.testing.q;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Little-endian bytes on their way to a file. It holds no file open, so a table may have any number of columns. */
final class ByteOutput {
    private static final int SPILL_BYTES = 1 << 17;

    private ByteBuffer buffer = ByteBuffer.allocate(64).order(LITTLE_ENDIAN);
    private long spilled;

    long size() {
        return spilled + buffer.position();
    }

    ByteOutput number(long value, int width) {
        reserve(Long.BYTES);
        buffer.putLong(buffer.position(), value).position(buffer.position() + width);
        return this;
    }

    ByteOutput octets(int... values) {
        for (int value : values) {
            number(value, 1);
        }
        return this;
    }

    ByteOutput bytes(byte[] bytes) {
        reserve(bytes.length);
        buffer.put(bytes);
        return this;
    }

    ByteOutput name(String name, Charset charset) {
        checkArgument(name.indexOf(0) < 0, "A symbol cannot hold a NUL");
        return bytes(name.getBytes(charset)).octets(0);
    }

    ByteOutput padTo(long size) {
        return bytes(new byte[Math.toIntExact(size - size())]);
    }

    ByteOutput align(int multiple) {
        return padTo((size() + multiple - 1) / multiple * multiple);
    }

    /** Overwrites eight bytes that have not been spilled. */
    void patch(long offset, long value) {
        buffer.putLong(Math.toIntExact(offset - spilled), value);
    }

    /** The bytes that have not been spilled. */
    byte[] toArray() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    void spillIfFull(Path file) {
        if (buffer.position() >= SPILL_BYTES) {
            finish(file, new byte[0]);
        }
    }

    /** Writes what is left, and then the header over the start of the file. */
    void finish(Path file, byte[] header) {
        try {
            if (spilled == 0) {
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            }
            try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
                out.setLength(spilled);
                out.seek(spilled);
                out.write(buffer.array(), 0, buffer.position());
                out.seek(0);
                out.write(header);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        spilled += buffer.position();
        buffer.clear();
    }

    void finish(Path file) {
        finish(file, new byte[0]);
    }

    private void reserve(int bytes) {
        if (buffer.remaining() < bytes) {
            int capacity = Math.max(buffer.position() + bytes, buffer.capacity() * 2);
            buffer = ByteBuffer.allocate(capacity).order(LITTLE_ENDIAN).put(buffer.flip());
        }
    }
}
