package org.legacyfmt.sqlite1.storage;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.DataFile;

/**
 * The hash table of an open GDBM file, for one thread. The top bits of a key's hash choose a directory entry, which
 * holds the address of a bucket, whose slots hold the addresses of records.
 */
public final class GdbmFile {
    private static final int EMPTY_SLOT = -1;
    private static final int DIRECTORY_ENTRIES_PER_READ = 8192;

    private final DataFile file;
    private final GdbmHeader header;
    private final GdbmLayout layout;

    GdbmFile(DataFile file) {
        this.file = file;
        this.header = GdbmHeader.read(file);
        this.layout = header.layout();
    }

    public static boolean hasMagic(Path path) {
        return Files.isRegularFile(path)
                && GdbmHeader.byteOrder(DataFile.head(path, Integer.BYTES)).isPresent();
    }

    DataFile data() {
        return file;
    }

    GdbmHeader header() {
        return header;
    }

    /** Visits each live record's element once, after checking that the record lies within the file. */
    void forEachElement(Cancellation cancellation, Consumer<Element> visitor) {
        int entries = header.directoryEntries();
        ByteBuffer page = buffer(Math.min(entries, DIRECTORY_ENTRIES_PER_READ) * layout.addressSize());
        ByteBuffer bucket = newBucket();
        long bucketsThatFit = file.size() / header.bucketSize();
        long address = 0;
        int nextBucketEntry = 0;
        for (int entry = 0; entry < entries; entry++) {
            int inPage = entry % DIRECTORY_ENTRIES_PER_READ;
            if (inPage == 0) {
                cancellation.check();
                file.read(entryAddress(entry), page.clear(), "the directory");
            }
            long target = layout.address(page, inPage * layout.addressSize());
            if (entry == nextBucketEntry) {
                cancellation.check();
                if (bucketsThatFit-- == 0) {
                    throw damaged(entryAddress(entry), "the directory lists more buckets than the file can hold");
                }
                address = target;
                nextBucketEntry = readBucket(address, entry, bucket, visitor);
            } else if (target != address) {
                throw damaged(entryAddress(entry), "the directory disagrees with the bucket at byte " + address);
            }
        }
    }

    /** The elements that hold this key. A sound file has at most one. */
    List<Element> find(byte[] key) {
        List<Element> found = new ArrayList<>();
        int signed = GdbmHash.SIGNED.of(key, 0, key.length);
        int unsigned = GdbmHash.UNSIGNED.of(key, 0, key.length);
        find(key, signed, found);
        if (unsigned != signed) {
            find(key, unsigned, found);
        }
        return found;
    }

    private void find(byte[] key, int hash, List<Element> found) {
        int entry = header.entryOf(hash);
        ByteBuffer address = buffer(layout.addressSize());
        file.read(entryAddress(entry), address, "the directory");
        // Trying every slot costs less than the read did, and does not trust the writer's probe order.
        readBucket(layout.address(address, 0), entry, newBucket(), element -> {
            if (element.hash() == hash
                    && element.keySize() == key.length
                    && Arrays.equals(key, file.readBytes(element.address(), key.length, "a key"))) {
                found.add(element);
            }
        });
    }

    /** Visits the bucket that a directory entry leads to, and returns the first entry of the next bucket. */
    private int readBucket(long address, int entry, ByteBuffer bucket, Consumer<Element> visitor) {
        file.read(address, bucket.clear(), "a bucket");
        int bits = bucket.getInt(layout.bucketBitsOffset());
        if (bits < 0 || bits > header.directoryBits()) {
            throw damaged(address, "a bucket uses " + bits + " bits of " + header.directoryBits());
        }
        int spareBits = header.directoryBits() - bits;
        int used = 0;
        for (int slot = 0; slot < header.slots(); slot++) {
            int offset = layout.slotsOffset() + slot * layout.slotSize();
            int hash = bucket.getInt(offset);
            if (hash == EMPTY_SLOT) {
                continue;
            }
            if (header.entryOf(hash) >>> spareBits != entry >>> spareBits) {
                throw damaged(address + offset, "a bucket holds a hash that belongs to another");
            }
            Element element = new Element(
                    layout.address(bucket, offset + GdbmLayout.ADDRESS_OFFSET),
                    hash,
                    bucket.getInt(offset + layout.sizesOffset()),
                    bucket.getInt(offset + layout.sizesOffset() + Integer.BYTES));
            if (element.keySize() < 0 || element.dataSize() < 0) {
                throw damaged(address + offset, "a record has a negative size");
            }
            file.checkRegion(element.address(), element.size(), "a record");
            visitor.accept(element);
            used++;
        }
        int count = bucket.getInt(layout.bucketCountOffset());
        if (count != used) {
            throw damaged(address, "a bucket counts " + count + " records but holds " + used);
        }
        return ((entry >>> spareBits) + 1) << spareBits;
    }

    private long entryAddress(int entry) {
        return header.directory() + (long) entry * layout.addressSize();
    }

    private ByteBuffer newBucket() {
        return buffer(header.bucketSize());
    }

    private ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(header.order());
    }

    private FormatException damaged(long offset, String cause) {
        return FormatException.damaged(file.path(), offset, cause);
    }
}
