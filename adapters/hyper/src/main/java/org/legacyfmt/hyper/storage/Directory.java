package org.legacyfmt.hyper.storage;

import java.util.HashMap;
import java.util.Map;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.LittleEndian;

/**
 * Reads the table that says where each object of one commit lies.
 *
 * <pre>
 * directory = k:u64 slot*2^k
 * slot      = 0 index:u24   6 category:u16   8 block:u32   12 relation:u32   16 size:u64   24 offset:u64
 *             40 state:u8   41 compression:u8   42 encryption:u8
 * </pre>
 */
final class Directory {
    /** Where an object lies, and how it is stored. Its checksum follows its {@code size} bytes. */
    record DirectorySlot(long offset, long size, int compression, boolean encrypted) {}

    private static final int MAX_OBJECTS = 1 << 20;
    private static final long MAX_BYTES = 1L << 30;
    private static final int SLOT_BYTES = 48;
    private static final int CHUNK_BYTES = 4096 * SLOT_BYTES;
    private static final int LIVE = 1;

    private Directory() {}

    static Map<ObjectId, DirectorySlot> read(DataFile file, RootRecord root, Place filePlace) {
        Place place = filePlace.in("directory");
        long start = root.directoryOffset();
        long length = root.directoryLength();
        checkWithin(file, start, length, place);
        if (length > MAX_BYTES) {
            throw place.overLimit("it is " + length + " bytes long, and the limit is " + MAX_BYTES);
        }
        Checksum checksum = Checksum.forObject(root.format());
        for (long done = 0; done < length; done += CHUNK_BYTES) {
            byte[] chunk = file.readBytes(start + done, Math.min(CHUNK_BYTES, length - done), "the directory");
            checksum.add(chunk, 0, chunk.length);
        }
        if (checksum.value() != LittleEndian.s32(file.readBytes(start + length, Checksum.BYTES, "the directory"), 0)) {
            throw place.damaged("checksum mismatch in the " + length + " bytes at byte " + start);
        }

        long log = length < Long.BYTES ? -1 : LittleEndian.s64(file.readBytes(start, Long.BYTES, "the directory"), 0);
        if (log < 0 || log >= Integer.SIZE || (long) SLOT_BYTES << log > length - Long.BYTES) {
            throw place.damaged("its slots do not fit in its " + length + " bytes");
        }
        Map<ObjectId, DirectorySlot> slots = new HashMap<>();
        long slotBytes = (long) SLOT_BYTES << log;
        for (long done = 0; done < slotBytes; done += CHUNK_BYTES) {
            long offset = start + Long.BYTES + done;
            addSlots(file.readBytes(offset, Math.min(CHUNK_BYTES, slotBytes - done), "the directory"), slots, place);
        }
        return slots;
    }

    /** Fails unless the region and the checksum after it lie within the file. */
    static void checkWithin(DataFile file, long offset, long size, Place place) {
        if (offset < 0 || size < 0 || offset > file.size() || size > file.size() - offset - Checksum.BYTES) {
            throw place.damaged("the file is truncated: it ends at byte " + file.size() + ", but "
                    + Long.toUnsignedString(size) + " bytes should lie at byte " + Long.toUnsignedString(offset));
        }
    }

    private static void addSlots(byte[] bytes, Map<ObjectId, DirectorySlot> slots, Place place) {
        for (int at = 0; at < bytes.length; at += SLOT_BYTES) {
            if (bytes[at + 40] != LIVE) {
                continue;
            }
            // The three bytes after the index differ between writers, and are no part of the key.
            int index = LittleEndian.s32(bytes, at) & 0xFFFFFF;
            ObjectId id = new ObjectId(
                    LittleEndian.u16(bytes, at + 6),
                    LittleEndian.s32(bytes, at + 12),
                    LittleEndian.s32(bytes, at + 8),
                    index);
            DirectorySlot slot = new DirectorySlot(
                    LittleEndian.s64(bytes, at + 24),
                    LittleEndian.s64(bytes, at + 16),
                    LittleEndian.u8(bytes, at + 41),
                    bytes[at + 42] != 0);
            if (slots.put(id, slot) != null) {
                throw place.damaged("it lists " + id + " twice");
            }
            if (slots.size() > MAX_OBJECTS) {
                throw place.overLimit("it lists more than " + MAX_OBJECTS + " objects");
            }
        }
    }
}
