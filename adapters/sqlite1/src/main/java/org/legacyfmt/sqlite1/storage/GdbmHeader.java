package org.legacyfmt.sqlite1.storage;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.DataFile;

/**
 * The start of a GDBM file.
 *
 * <pre>magic, block size, directory address, directory size, directory bits, bucket size, slots per bucket</pre>
 */
record GdbmHeader(ByteOrder order, GdbmLayout layout, long directory, int directoryBits, int bucketSize, int slots) {
    private static final int HASH_BITS = 31;

    private static final int SIZE = 32;
    private static final int FIRST_MAGIC = 0x13579ACD;
    private static final int LAST_MAGIC = 0x13579AD1;
    private static final int MIN_BLOCK_SIZE = 512;
    private static final int MAX_BLOCK_SIZE = 16 << 20;

    /** The byte order of a file that starts with these bytes, if they are a GDBM magic number. */
    static Optional<ByteOrder> byteOrder(byte[] head) {
        if (head.length < Integer.BYTES) {
            return Optional.empty();
        }
        int bigEndian = ByteBuffer.wrap(head).getInt();
        if (isMagic(bigEndian)) {
            return Optional.of(BIG_ENDIAN);
        }
        return isMagic(Integer.reverseBytes(bigEndian)) ? Optional.of(LITTLE_ENDIAN) : Optional.empty();
    }

    static GdbmHeader read(DataFile file) {
        if (file.size() == 0) {
            throw FormatException.damaged(file.path(), "the file is empty");
        }
        byte[] head = file.readBytes(0, Math.min(SIZE, file.size()), "the header");
        ByteOrder order =
                byteOrder(head).orElseThrow(() -> FormatException.damaged(file.path(), 0, "it is not a GDBM file"));
        file.checkRegion(0, SIZE, "the header");
        ByteBuffer bytes = ByteBuffer.wrap(head).order(order);
        int blockSize = bytes.getInt(Integer.BYTES);
        for (GdbmLayout layout : GdbmLayout.values()) {
            bytes.position(layout.sizesOffset());
            int directorySize = bytes.getInt();
            int bits = bytes.getInt();
            int bucketSize = bytes.getInt();
            int slots = bytes.getInt();
            if (blockSize >= MIN_BLOCK_SIZE
                    && bucketSize == blockSize
                    && slots == (bucketSize - layout.slotsOffset()) / layout.slotSize()
                    && bits >= 0
                    && bits <= HASH_BITS
                    && directorySize == (long) layout.addressSize() << bits) {
                long directory = layout.address(bytes, GdbmLayout.ADDRESS_OFFSET);
                file.checkRegion(directory, directorySize, "the directory");
                if (blockSize > MAX_BLOCK_SIZE) {
                    throw FormatException.overLimit(file.path(), "its blocks are larger than 16 MiB");
                }
                return new GdbmHeader(order, layout, directory, bits, bucketSize, slots);
            }
        }
        throw FormatException.damaged(file.path(), 0, "the sizes in the GDBM header contradict each other");
    }

    int directoryEntries() {
        return 1 << directoryBits;
    }

    /** The directory entry that leads to a hash's bucket. */
    int entryOf(int hash) {
        return hash >>> (HASH_BITS - directoryBits);
    }

    String description() {
        return (order == BIG_ENDIAN ? "big" : "little") + "-endian, " + layout.label() + " addresses";
    }

    private static boolean isMagic(int number) {
        return number >= FIRST_MAGIC && number <= LAST_MAGIC;
    }
}
