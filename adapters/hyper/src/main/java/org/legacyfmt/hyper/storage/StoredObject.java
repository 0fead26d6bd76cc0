package org.legacyfmt.hyper.storage;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.io.Lz4;
import org.legacyfmt.hyper.storage.Directory.DirectorySlot;

/** An object in the file: its bytes, or a u32 length and one LZ4 block, and then a checksum. */
record StoredObject(DirectorySlot slot, int format, Place place) {
    private static final int UNCOMPRESSED = 0;
    private static final int LZ4 = 1;
    private static final int ALWAYS_COMPRESSED_ZEROS = 100;
    private static final int PEEKED_BYTES = 256;

    /** Returns the object, verified and unpacked. */
    byte[] read(DataFile file) {
        checkReadable(file);
        BlockLimits.checkObject(slot.size(), place);
        byte[] stored = readVerified(file, new byte[(int) slot.size()]);
        if (slot.compression() == UNCOMPRESSED) {
            return stored;
        }
        if (stored.length <= Integer.BYTES || !isPlausible(LittleEndian.u32(stored, 0))) {
            throw place.damaged("its " + stored.length + " bytes of LZ4 cannot hold the length that they claim");
        }
        BlockLimits.checkObject(LittleEndian.u32(stored, 0), place);
        byte[] unpacked = new byte[LittleEndian.s32(stored, 0)];
        checkUnpacked(Lz4.unpack(stored, Integer.BYTES, stored.length, unpacked));
        return unpacked;
    }

    /** Like {@link #read}, but a huge object takes only one array, and may be followed in it by meaningless bytes. */
    byte[] readColumn(DataFile file) {
        checkReadable(file);
        long length = unpackedBytes(file);
        if (!BlockLimits.isHuge(length)) {
            return read(file);
        }
        long capacity = slot.compression() == LZ4 ? Lz4.inPlaceCapacity(slot.size(), length) : length;
        BlockLimits.checkColumn(capacity, place);
        byte[] bytes = readVerified(file, new byte[(int) capacity]);
        if (slot.compression() == LZ4) {
            checkUnpacked(Lz4.unpackInPlace(bytes, (int) slot.size() - Integer.BYTES, (int) length));
        }
        return bytes;
    }

    /** The length that the object claims, unverified, or 0 if that is impossible. */
    long unpackedBytes(DataFile file) {
        if (slot.offset() < 0 || slot.size() <= Integer.BYTES || slot.size() > file.size() - slot.offset()) {
            return 0;
        }
        long length = slot.compression() == LZ4
                ? LittleEndian.u32(file.readBytes(slot.offset(), Integer.BYTES, "an object"), 0)
                : slot.size();
        return isPlausible(length) ? length : 0;
    }

    /** The first few bytes of the object, if they are easily had. They are unverified, so they serve only as a hint. */
    Optional<byte[]> peek(DataFile file, int length) {
        checkReadable(file);
        byte[] stored = file.readBytes(slot.offset(), Math.min(slot.size(), PEEKED_BYTES), "an object");
        if (slot.compression() == UNCOMPRESSED) {
            return stored.length < length ? Optional.empty() : Optional.of(Arrays.copyOf(stored, length));
        }
        byte[] start = new byte[length];
        return stored.length > Integer.BYTES && Lz4.unpackStart(stored, Integer.BYTES, start)
                ? Optional.of(start)
                : Optional.empty();
    }

    private void checkReadable(DataFile file) {
        if (slot.encrypted()) {
            throw place.unsupported("it is encrypted");
        }
        if (slot.compression() != UNCOMPRESSED && slot.compression() != LZ4) {
            throw place.unsupported("compression method " + slot.compression());
        }
        Directory.checkWithin(file, slot.offset(), slot.size(), place);
    }

    /** Reads the stored bytes into the end of an array. */
    private byte[] readVerified(DataFile file, byte[] target) {
        int size = (int) slot.size();
        int start = target.length - size;
        file.read(slot.offset(), ByteBuffer.wrap(target, start, size), "an object");
        int expected = LittleEndian.s32(file.readBytes(slot.offset() + size, Checksum.BYTES, "a checksum"), 0);
        if (Checksum.forObject(format).add(target, start, size).value() != expected) {
            throw place.damaged("checksum mismatch in the " + size + " bytes at byte " + slot.offset());
        }
        // With format 0's seed, zeros are their own checksum. The engine would have compressed so many.
        if (expected == 0
                && size >= ALWAYS_COMPRESSED_ZEROS
                && IntStream.range(start, target.length).allMatch(at -> target[at] == 0)) {
            throw place.damaged("the " + size + " bytes at byte " + slot.offset() + " are all zero");
        }
        return target;
    }

    private boolean isPlausible(long unpackedLength) {
        return unpackedLength / Lz4.MAX_RATIO <= slot.size();
    }

    private void checkUnpacked(boolean wellFormed) {
        if (!wellFormed) {
            throw place.damaged("its LZ4 block is malformed");
        }
    }
}
