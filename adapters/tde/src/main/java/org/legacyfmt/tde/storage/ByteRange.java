package org.legacyfmt.tde.storage;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.LittleEndian;

/** A node or a stream: bytes that are known to lie within the file. */
record ByteRange(long offset, long length) {
    /** Parses a u64 start and a u64 end. */
    static ByteRange parse(byte[] bytes, int at, DataFile file, Place place) {
        long start = LittleEndian.s64(bytes, at);
        long end = LittleEndian.s64(bytes, at + Long.BYTES);
        if (start < 0 || end < start) {
            throw place.damaged("it starts at byte " + start + " and ends at byte " + end);
        }
        if (end > file.size()) {
            throw place.damaged("it ends at byte " + end + ", but the file is truncated at byte " + file.size());
        }
        return new ByteRange(start, end - start);
    }

    byte[] readAll(DataFile file, Place place) {
        BlockLimits.checkObject(length, place);
        return read(file, 0, (int) length, 0);
    }

    /** Reads a part that the caller has checked, into an array with {@code padding} zero bytes to spare. */
    byte[] read(DataFile file, long start, int count, int padding) {
        Objects.checkFromIndexSize(start, count, length);
        byte[] bytes = new byte[count + padding];
        file.read(offset + start, ByteBuffer.wrap(bytes, 0, count), "a stream");
        return bytes;
    }
}
