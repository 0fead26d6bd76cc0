package org.legacyfmt.hyper.storage;

import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.hyper.storage.Directory.DirectorySlot;

/**
 * The objects of a file as one commit left them. It holds nothing open: each read opens the file, and afterwards makes
 * sure that the file is still the same. A checksum alone would not show that, because the engine puts new objects, with
 * valid checksums, in the space of old ones. Thread-safe.
 */
final class Commit {

    private final Place place;
    private final FileStamp stamp;
    private final byte[] rootBytes;
    private final RootRecord root;
    private final Map<ObjectId, DirectorySlot> slots;

    private final Object version;
    private final Map<ObjectId, Long> unpackedBytes = new ConcurrentHashMap<>();

    private record CommitVersion(FileStamp stamp, RootRecord root) {}

    private Commit(DataFile file, Place place) {
        boolean settled = file.stamp().isSettled(Instant.now());
        this.place = place;
        this.stamp = file.stamp();
        if (file.size() < 2 * RootRecord.BYTES) {
            throw place.damaged("the file is truncated: it ends at byte " + file.size() + ", within its root records");
        }
        this.rootBytes = readRoots(file);
        this.root = guard(file, open -> RootRecord.choose(rootBytes, place));
        this.slots = guard(file, open -> Directory.read(open, root, place));
        this.version = settled ? new CommitVersion(stamp, root) : new Object();
    }

    static Commit latest(Path path, Place place) {
        try (DataFile file = DataFile.open(path)) {
            return new Commit(file, place);
        }
    }

    RootRecord root() {
        return root;
    }

    /** Names the commit in cache keys. That of a file just written equals no other, as a second write might not show. */
    Object version() {
        return version;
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
                .sorted(Map.Entry.comparingByValue(Comparator.comparingLong(DirectorySlot::offset)))
                .map(Map.Entry::getKey)
                .toList();
    }

    long storedBytes(ObjectId id) {
        DirectorySlot slot = slots.get(id);
        return slot == null ? 0 : slot.size();
    }

    /** What some objects claim to take once they are unpacked. Each is looked at once. */
    long[] unpackedBytes(List<ObjectId> ids) {
        List<ObjectId> unknown = ids.stream()
                .filter(id -> contains(id) && !unpackedBytes.containsKey(id))
                .distinct()
                .toList();
        if (!unknown.isEmpty()) {
            unpackedBytes.putAll(withFile(
                    file -> Maps.toMap(unknown, id -> object(id, place).unpackedBytes(file))));
        }
        return ids.stream().mapToLong(id -> unpackedBytes.getOrDefault(id, 0L)).toArray();
    }

    /** Returns an object, verified and unpacked. */
    byte[] read(ObjectId id, Place objectPlace) {
        return withFile(object(id, objectPlace)::read);
    }

    /** See {@link StoredObject#readColumn}. */
    byte[] readColumn(ObjectId id, Place objectPlace) {
        return withFile(object(id, objectPlace)::readColumn);
    }

    /** See {@link StoredObject#peek}. */
    Optional<byte[]> peek(ObjectId id, int length, Place objectPlace) {
        return withFile(file -> object(id, objectPlace).peek(file, length));
    }

    private StoredObject object(ObjectId id, Place objectPlace) {
        DirectorySlot slot = slots.get(id);
        if (slot == null) {
            throw objectPlace.damaged("the directory does not list it");
        }
        return new StoredObject(slot, root.format(), objectPlace);
    }

    private <T> T withFile(Function<DataFile, T> read) {
        if (!stamp.isCurrent()) {
            throw place.changed();
        }
        try (DataFile file = DataFile.open(stamp.path())) {
            return guard(file, read);
        }
    }

    /** Runs a read. If the file has changed meanwhile, that is the fault, whatever the read found. */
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

    private static byte[] readRoots(DataFile file) {
        return file.readBytes(0, 2 * RootRecord.BYTES, "the root records");
    }
}
