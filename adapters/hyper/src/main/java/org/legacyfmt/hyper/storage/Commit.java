package org.legacyfmt.hyper.storage;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.io.Lz4;
import org.legacyfmt.hyper.storage.Directory.Slot;

/**
 * The objects of a file as one commit left them. It holds nothing open: each read opens the file, and afterwards makes
 * sure that the file is still the same. A checksum alone would not show that, because the engine puts new objects, with
 * valid checksums, in the space of old ones. Thread-safe.
 */
final class Commit {
    private static final int UNCOMPRESSED = 0;
    private static final int LZ4 = 1;
    private static final int ALWAYS_COMPRESSED_ZEROS = 100;
    private static final int PEEKED_BYTES = 256;

    private final Place place;
    private final FileStamp stamp;
    private final byte[] rootBytes;
    private final RootRecord root;
    private final Map<ObjectId, Slot> slots;

    private Commit(DataFile file, Place place) {
        this.place = place;
        this.stamp = file.stamp();
        if (file.size() < 2 * RootRecord.BYTES) {
            throw place.damaged("the file is truncated: it ends at byte " + file.size() + ", within its root records");
        }
        this.rootBytes = readRoots(file);
        this.root = guard(file, open -> RootRecord.choose(rootBytes, place));
        this.slots = guard(file, open -> Directory.read(open, root, place));
    }

    static Commit latest(Path path, Place place) {
        try (DataFile file = DataFile.open(path)) {
            return new Commit(file, place);
        }
    }

    RootRecord root() {
        return root;
    }

    boolean isCurrent() {
        if (!stamp.isCurrent()) {
            return false;
        }
        try (DataFile file = DataFile.open(stamp.path())) {
            return isCurrent(file);
        }
    }

    boolean contains(ObjectId id) {
        return slots.containsKey(id);
    }

    /** A relation's objects, in the order in which they lie in the file. */
    List<ObjectId> objectsOf(int relation) {
        return slots.entrySet().stream()
                .filter(entry -> entry.getKey().relation() == relation)
                .sorted(Map.Entry.comparingByValue(Comparator.comparingLong(Slot::offset)))
                .map(Map.Entry::getKey)
                .toList();
    }

    long storedBytes(ObjectId id) {
        Slot slot = slots.get(id);
        return slot == null ? 0 : slot.size();
    }

    /** Returns an object, verified and unpacked. */
    byte[] read(ObjectId id, Place objectPlace) {
        Slot slot = readableSlot(id, objectPlace);
        byte[] stored = withFile(file -> readVerified(file, slot, objectPlace));
        return slot.compression() == LZ4 ? unpack(stored, objectPlace) : stored;
    }

    /** The first few bytes of an object, if they are easily had. They are unverified, so they serve only as a hint. */
    Optional<byte[]> peek(ObjectId id, int length, Place objectPlace) {
        Slot slot = readableSlot(id, objectPlace);
        byte[] stored = withFile(file -> {
            Directory.checkWithin(file, slot.offset(), slot.size(), objectPlace);
            return file.readBytes(slot.offset(), Math.min(slot.size(), PEEKED_BYTES), "an object");
        });
        if (slot.compression() == UNCOMPRESSED) {
            return stored.length < length ? Optional.empty() : Optional.of(Arrays.copyOf(stored, length));
        }
        byte[] start = new byte[length];
        return stored.length > Integer.BYTES && Lz4.unpackStart(stored, Integer.BYTES, start)
                ? Optional.of(start)
                : Optional.empty();
    }

    private Slot readableSlot(ObjectId id, Place objectPlace) {
        Slot slot = slots.get(id);
        if (slot == null) {
            throw objectPlace.damaged("the directory does not list it");
        }
        if (slot.encrypted()) {
            throw objectPlace.unsupported("it is encrypted");
        }
        if (slot.compression() != UNCOMPRESSED && slot.compression() != LZ4) {
            throw objectPlace.unsupported("compression method " + slot.compression());
        }
        return slot;
    }

    private byte[] withFile(Function<DataFile, byte[]> read) {
        if (!stamp.isCurrent()) {
            throw place.changed();
        }
        try (DataFile file = DataFile.open(stamp.path())) {
            return guard(file, read);
        }
    }

    private byte[] readVerified(DataFile file, Slot slot, Place objectPlace) {
        Directory.checkWithin(file, slot.offset(), slot.size(), objectPlace);
        BlockLimits.checkObject(slot.size(), objectPlace);
        byte[] stored = file.readBytes(slot.offset(), slot.size(), "an object");
        int expected = LittleEndian.s32(file.readBytes(slot.offset() + slot.size(), Checksum.BYTES, "a checksum"), 0);
        if (Checksum.forObject(root.format()).add(stored, 0, stored.length).value() != expected) {
            throw objectPlace.damaged("checksum mismatch in the " + slot.size() + " bytes at byte " + slot.offset());
        }
        // With format 0's seed, zeros are their own checksum. The engine would have compressed so many.
        if (expected == 0 && stored.length >= ALWAYS_COMPRESSED_ZEROS && isZero(stored)) {
            throw objectPlace.damaged("the " + slot.size() + " bytes at byte " + slot.offset() + " are all zero");
        }
        return stored;
    }

    /** Runs a read, and blames its result, good or bad, on a change if there was one. */
    private <T> T guard(DataFile file, Function<DataFile, T> read) {
        T result;
        try {
            result = read.apply(file);
        } catch (FormatException e) {
            throw e.fault() == FormatException.Fault.UNREADABLE || isCurrent(file) ? e : place.changed();
        }
        if (!isCurrent(file)) {
            throw place.changed();
        }
        return result;
    }

    /** The root records show a commit that falls within one tick of the file system's clock. */
    private boolean isCurrent(DataFile file) {
        return file.stamp().equals(stamp) && stamp.isCurrent() && Arrays.equals(rootBytes, readRoots(file));
    }

    private static boolean isZero(byte[] bytes) {
        return IntStream.range(0, bytes.length).allMatch(at -> bytes[at] == 0);
    }

    private static byte[] readRoots(DataFile file) {
        return file.readBytes(0, 2 * RootRecord.BYTES, "the root records");
    }

    private static byte[] unpack(byte[] stored, Place place) {
        if (stored.length <= Integer.BYTES || LittleEndian.u32(stored, 0) > (long) stored.length * Lz4.MAX_RATIO) {
            throw place.damaged("its " + stored.length + " bytes of LZ4 cannot hold the length that they claim");
        }
        BlockLimits.checkObject(LittleEndian.u32(stored, 0), place);
        byte[] unpacked = new byte[LittleEndian.s32(stored, 0)];
        if (!Lz4.unpack(stored, Integer.BYTES, stored.length, unpacked)) {
            throw place.damaged("its LZ4 block is malformed");
        }
        return unpacked;
    }
}
