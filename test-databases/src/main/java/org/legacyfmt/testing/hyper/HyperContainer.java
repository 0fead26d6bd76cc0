package org.legacyfmt.testing.hyper;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import net.jpountz.lz4.LZ4Factory;

/** The layer of a Hyper file below tables: checksummed objects, their directory and the two root records. */
public final class HyperContainer implements AutoCloseable {
    /** What the directory knows an object by. */
    public record ObjectKey(int category, int relation, int block, int index) {
        public static ObjectKey header(int relation) {
            return new ObjectKey(3, relation, 0, 0);
        }

        public static ObjectKey deletedRanges(int relation) {
            return new ObjectKey(5, relation, 0, 0);
        }

        /** Index 0 is a plain block or a packed block's row count; the columns follow. */
        public static ObjectKey data(int relation, int block, int index) {
            return new ObjectKey(4, relation, block, index);
        }
    }

    public static final ObjectKey CATALOG = new ObjectKey(2, 0, 0, 0);
    public static final int ROOT_BYTES = 4096;
    public static final int SLOT_BYTES = 48;

    private static final int[] CRC_TABLE = crcTable();

    private record Slot(long offset, int size, boolean compressed) {}

    private final RandomAccessFile file;
    private final int format;
    private final Map<ObjectKey, Slot> slots = new LinkedHashMap<>();
    private long end = 2 * ROOT_BYTES;

    public HyperContainer(Path path, int format) {
        this.format = format;
        try {
            this.file = new RandomAccessFile(path.toFile(), "rw");
            file.setLength(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The checksum of a root record, which takes format 0's seed, or of an object. */
    public static int checksum(int format, byte[] bytes, int start, int end) {
        int register = format == 0 ? 0 : 0x1234;
        for (int i = start; i < end; i++) {
            register = (register >>> Byte.SIZE) ^ CRC_TABLE[(register ^ bytes[i]) & 0xFF];
        }
        return register;
    }

    /** Stores an object, compressed if that saves a fifth of it. */
    public void put(ObjectKey key, byte[] object) {
        byte[] block = LZ4Factory.safeInstance().fastCompressor().compress(object);
        if (!key.equals(CATALOG) && block.length + Integer.BYTES < object.length * 0.8) {
            putCompressed(key, object.length, block);
        } else {
            slots.put(key, new Slot(append(object), object.length, false));
        }
    }

    /** Stores an LZ4 block as it is, whatever it unpacks to. */
    public void putCompressed(ObjectKey key, long unpackedLength, byte[] block) {
        byte[] stored = new LittleEndianOutput()
                .number(unpackedLength, Integer.BYTES)
                .bytes(block)
                .toByteArray();
        slots.put(key, new Slot(append(stored), stored.length, true));
    }

    /** Leaves a hole, which takes no room on most file systems, so that the next object lies at a large offset. */
    public void skip(long bytes) {
        end += bytes;
    }

    void remove(ObjectKey key) {
        slots.remove(key);
    }

    @Override
    public void close() {
        try (file) {
            byte[] directory = directory();
            long offset = append(directory);
            file.seek(0);
            file.write(root(1, offset, directory.length));
            file.write(root(2, offset, directory.length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long append(byte[] stored) {
        long offset = end;
        try {
            file.seek(offset);
            file.write(stored);
            file.write(LittleEndianOutput.bytesOf((long) checksum(format, stored, 0, stored.length), Integer.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        end += stored.length + Integer.BYTES;
        return offset;
    }

    private byte[] directory() {
        int log = Integer.SIZE - Integer.numberOfLeadingZeros(slots.size());
        byte[] directory = new byte[Long.BYTES + (SLOT_BYTES << log)];
        ByteBuffer bytes = littleEndian(directory).putLong(log);
        slots.forEach((key, slot) -> bytes.putInt(key.index())
                .putShort((short) 0)
                .putShort((short) key.category())
                .putInt(key.block())
                .putInt(key.relation())
                .putLong(slot.size())
                .putLong(slot.offset())
                .putLong(slot.size() + (long) Integer.BYTES)
                .putLong(slot.compressed() ? 0x0101 : 0x01));
        return directory;
    }

    private byte[] root(long transaction, long directoryOffset, int directoryLength) {
        byte[] bytes = new byte[ROOT_BYTES];
        ByteBuffer root = littleEndian(bytes)
                .put("Hyper\b".getBytes(StandardCharsets.US_ASCII))
                .putShort(0x08, (short) 1)
                .putShort(0x0A, (short) format)
                .putLong(0x30, transaction)
                .putLong(0x38, end)
                .putLong(0x40, directoryOffset)
                .putLong(0x48, directoryLength);
        int checked = ROOT_BYTES - Integer.BYTES;
        root.putInt(checked, checksum(0, bytes, 0, checked));
        return bytes;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** CRC-32C from its definition, so that the reader's way of seeding the JDK's class is checked against it. */
    private static int[] crcTable() {
        int[] table = new int[256];
        for (int i = 0; i < table.length; i++) {
            table[i] = i;
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                table[i] = (table[i] >>> 1) ^ ((table[i] & 1) * 0x82F63B78);
            }
        }
        return table;
    }
}
