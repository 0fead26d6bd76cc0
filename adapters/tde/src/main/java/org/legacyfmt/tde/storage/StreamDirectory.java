package org.legacyfmt.tde.storage;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.LittleEndian;

/**
 * A directory of the container, which is a tree of named streams. Only paths that are asked for are followed, so that a
 * cycle in a damaged tree does no harm.
 *
 * <pre>
 * file      = signature:8 version:u32 root:range ...
 * directory = F1 CA 12 78 count:u32 (units:u32 name:UTF-16LE, ending in zero, child:range)*count
 * stream    = F0 CA 12 78 bytes:range 01 00 00 00 00 00
 * range     = start:u64 end:u64
 * </pre>
 */
final class StreamDirectory {
    private static final int VERSION = 2;
    private static final int HEADER_BYTES = 28;
    private static final int DIRECTORY_TAG = 0x7812CAF1;
    private static final int STREAM_TAG = 0x7812CAF0;
    private static final int RANGE_BYTES = 2 * Long.BYTES;
    private static final byte[] STREAM_TRAILER = {1, 0, 0, 0, 0, 0};
    private static final int STREAM_NODE_BYTES = Integer.BYTES + RANGE_BYTES + STREAM_TRAILER.length;

    private final Map<String, ByteRange> children = new HashMap<>();
    private final Place place;

    private StreamDirectory(DataFile file, ByteRange node, Place place, Place nodePlace) {
        this.place = place;
        byte[] bytes = node.readAll(file, nodePlace);
        if (bytes.length < Long.BYTES || LittleEndian.s32(bytes, 0) != DIRECTORY_TAG) {
            throw nodePlace.damaged("there is no directory at byte " + node.offset());
        }
        int at = Long.BYTES;
        for (long left = LittleEndian.u32(bytes, Integer.BYTES); left > 0; left--) {
            long nameBytes = at + Integer.BYTES > bytes.length ? 0 : LittleEndian.u32(bytes, at) * Character.BYTES;
            at += Integer.BYTES;
            if (nameBytes == 0 || nameBytes + RANGE_BYTES > bytes.length - at) {
                throw nodePlace.damaged("an entry passes the end of the directory at byte " + node.offset());
            }
            String name = new String(bytes, at, (int) nameBytes - Character.BYTES, UTF_16LE);
            at += (int) nameBytes;
            if (children.put(name, ByteRange.parse(bytes, at, file, nodePlace.in("entry " + name))) != null) {
                throw nodePlace.damaged("it lists " + name + " twice");
            }
            at += RANGE_BYTES;
        }
        if (at != bytes.length) {
            throw nodePlace.damaged((bytes.length - at) + " bytes follow its last entry");
        }
    }

    static StreamDirectory root(DataFile file, Place place) {
        if (file.size() < HEADER_BYTES) {
            throw place.damaged("the file is truncated: it ends at byte " + file.size() + ", within its header");
        }
        byte[] header = file.readBytes(0, HEADER_BYTES, "the header");
        long version = LittleEndian.u32(header, Long.BYTES);
        if (version != VERSION) {
            throw place.unsupported("container version " + version);
        }
        Place rootPlace = place.in("root directory");
        ByteRange node = ByteRange.parse(header, HEADER_BYTES - RANGE_BYTES, file, rootPlace);
        return new StreamDirectory(file, node, place, rootPlace);
    }

    StreamDirectory directory(DataFile file, String name) {
        Place childPlace = place.in("directory " + name);
        return new StreamDirectory(file, child(name, childPlace), childPlace, childPlace);
    }

    /** The bytes of a stream, whose faults are reported within {@code owner}. */
    ByteRange stream(DataFile file, String name, Place owner) {
        Place streamPlace = owner.in("stream " + name);
        ByteRange node = child(name, streamPlace);
        byte[] bytes = node.length() == STREAM_NODE_BYTES ? node.readAll(file, streamPlace) : new byte[Integer.BYTES];
        if (LittleEndian.s32(bytes, 0) != STREAM_TAG) {
            throw streamPlace.damaged("there is no stream at byte " + node.offset());
        }
        byte[] trailer = Arrays.copyOfRange(bytes, Integer.BYTES + RANGE_BYTES, STREAM_NODE_BYTES);
        if (!Arrays.equals(trailer, STREAM_TRAILER)) {
            throw streamPlace.unsupported("a stream of kind " + HexFormat.of().formatHex(trailer));
        }
        return ByteRange.parse(bytes, Integer.BYTES, file, streamPlace);
    }

    /** Reads a stream of {@code key:value} lines. */
    PropertyMap properties(DataFile file, String name, Place owner) {
        return PropertyMap.parse(new String(stream(file, name, owner).readAll(file, owner), UTF_8), owner);
    }

    private ByteRange child(String name, Place childPlace) {
        ByteRange node = children.get(name);
        if (node == null) {
            throw childPlace.damaged("it is missing");
        }
        return node;
    }
}
