package org.legacyfmt.sqlite1.storage;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.LittleEndian;

/** Some records of a GDBM file, in one array. Each key has been checked against the hash that its bucket holds. */
public final class Records {
    static final int MAX_RECORD_SIZE = 64 << 20;

    private final Path path;
    private final long[] addresses;
    private final byte[] bytes;
    private final boolean isBigEndian;
    private final int[] keyStarts;
    private final int[] dataStarts;
    private final int[] dataEnds;

    private Records(GdbmFile file, Elements elements, byte[] bytes, int[] keyStarts) {
        this.path = file.data().path();
        this.addresses = elements.addresses();
        this.bytes = bytes;
        this.isBigEndian = file.header().order().equals(ByteOrder.BIG_ENDIAN);
        this.keyStarts = keyStarts;
        this.dataStarts = new int[keyStarts.length];
        this.dataEnds = new int[keyStarts.length];
        for (int i = 0; i < keyStarts.length; i++) {
            if (!GdbmHash.eitherGives(elements.hashes()[i], bytes, keyStarts[i], elements.keySizes()[i])) {
                throw damaged(i, "a record's key does not match its hash");
            }
            dataStarts[i] = keyStarts[i] + elements.keySizes()[i];
            dataEnds[i] = dataStarts[i] + elements.dataSizes()[i];
        }
    }

    /**
     * Reads the records of one region, given in the order of their addresses, and whatever lies between them.
     *
     * @param spare an array to read into if it is long enough
     */
    static Records readTogether(GdbmFile file, Elements elements, byte[] spare) {
        long start = elements.count() == 0 ? 0 : elements.addresses()[0];
        long end = start;
        int[] keyStarts = new int[elements.count()];
        for (int i = 0; i < keyStarts.length; i++) {
            long address = elements.addresses()[i];
            if (address < end && elements.size(i) > 0) {
                throw FormatException.damaged(file.data().path(), address, "records overlap");
            }
            if (elements.size(i) > MAX_RECORD_SIZE) {
                throw FormatException.overLimit(
                        file.data().path(), "the record at byte " + address + " is larger than 64 MiB");
            }
            keyStarts[i] = (int) (address - start);
            end = Math.max(end, address + elements.size(i));
        }
        int length = (int) (end - start);
        byte[] bytes = spare.length >= length ? spare : new byte[length];
        file.data().read(start, ByteBuffer.wrap(bytes, 0, length), "a record");
        return new Records(file, elements, bytes, keyStarts);
    }

    /** Reads scattered records. The caller has checked that together they are small. */
    static Records readEach(GdbmFile file, Elements elements) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(
                IntStream.range(0, elements.count()).mapToLong(elements::size).sum()));
        int[] keyStarts = new int[elements.count()];
        for (int i = 0; i < keyStarts.length; i++) {
            keyStarts[i] = bytes.position();
            file.data().read(elements.addresses()[i], bytes.limit(keyStarts[i] + (int) elements.size(i)), "a record");
        }
        return new Records(file, elements, bytes.array(), keyStarts);
    }

    public int count() {
        return keyStarts.length;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int keyStart(int record) {
        return keyStarts[record];
    }

    /** Where a record's key ends and its data starts. */
    public int dataStart(int record) {
        return dataStarts[record];
    }

    public int dataEnd(int record) {
        return dataEnds[record];
    }

    /** The number at a position in {@link #bytes()}, in the file's byte order. */
    int intAt(int position) {
        int number = LittleEndian.s32(bytes, position);
        return isBigEndian ? Integer.reverseBytes(number) : number;
    }

    FormatException damaged(int record, String cause) {
        return FormatException.damaged(path, addresses[record], cause);
    }
}
