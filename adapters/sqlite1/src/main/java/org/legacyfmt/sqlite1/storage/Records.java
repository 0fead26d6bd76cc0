package org.legacyfmt.sqlite1.storage;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.legacyfmt.core.FormatException;

/** Some records of a GDBM file, in one array. Each key has been checked against the hash that its bucket holds. */
public final class Records {
    static final int MAX_RECORD_SIZE = 64 << 20;

    private final Path path;
    private final List<Element> elements;
    private final byte[] bytes;
    private final ByteBuffer numbers;
    private final int[] keyStarts;
    private final int[] dataStarts;
    private final int[] dataEnds;

    private Records(GdbmFile file, List<Element> elements, byte[] bytes, int[] keyStarts) {
        this.path = file.data().path();
        this.elements = elements;
        this.bytes = bytes;
        this.numbers = ByteBuffer.wrap(bytes).order(file.header().order());
        this.keyStarts = keyStarts;
        this.dataStarts = new int[keyStarts.length];
        this.dataEnds = new int[keyStarts.length];
        for (int i = 0; i < keyStarts.length; i++) {
            Element element = elements.get(i);
            if (!GdbmHash.eitherGives(element.hash(), bytes, keyStarts[i], element.keySize())) {
                throw damaged(i, "a record's key does not match its hash");
            }
            dataStarts[i] = keyStarts[i] + element.keySize();
            dataEnds[i] = dataStarts[i] + element.dataSize();
        }
    }

    /** Reads the records of one region, given in the order of their addresses, and whatever lies between them. */
    static Records readTogether(GdbmFile file, List<Element> elements) {
        long start = elements.isEmpty() ? 0 : elements.get(0).address();
        long end = start;
        int[] keyStarts = new int[elements.size()];
        for (int i = 0; i < keyStarts.length; i++) {
            Element element = elements.get(i);
            if (element.address() < end && element.size() > 0) {
                throw FormatException.damaged(file.data().path(), element.address(), "records overlap");
            }
            if (element.size() > MAX_RECORD_SIZE) {
                throw FormatException.overLimit(
                        file.data().path(), "the record at byte " + element.address() + " is larger than 64 MiB");
            }
            keyStarts[i] = (int) (element.address() - start);
            end = Math.max(end, element.address() + element.size());
        }
        byte[] bytes = file.data().readBytes(start, end - start, "a record");
        return new Records(file, elements, bytes, keyStarts);
    }

    /** Reads scattered records. The caller has checked that together they are small. */
    static Records readEach(GdbmFile file, List<Element> elements) {
        ByteBuffer bytes = ByteBuffer.allocate(
                Math.toIntExact(elements.stream().mapToLong(Element::size).sum()));
        int[] keyStarts = new int[elements.size()];
        for (int i = 0; i < keyStarts.length; i++) {
            Element element = elements.get(i);
            keyStarts[i] = bytes.position();
            file.data().read(element.address(), bytes.limit(keyStarts[i] + (int) element.size()), "a record");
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
        return numbers.getInt(position);
    }

    FormatException damaged(int record, String cause) {
        return FormatException.damaged(path, elements.get(record).address(), cause);
    }
}
