package org.legacyfmt.q.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.legacyfmt.core.FormatException;

/**
 * The footer of a compressed file.
 *
 * <pre>
 * "kxzipped" | blocks | version:4 algorithm:1 level:1 0:2 | length:8 | footer offset:8 | block size:8
 *            | for each block: stored length:4 algorithm:4 | block count:8
 * </pre>
 *
 * @param length of the content
 * @param offsets where each block starts in the file, and then where the last one ends
 */
record BlockTable(long length, int blockSize, long[] offsets, int[] algorithms) {
    static final int MAGIC_LENGTH = 8;

    private static final int FIXED_FIELDS = 32;
    private static final int ENTRY = 8;
    private static final int MIN_BLOCK = 1 << 12;
    private static final int MAX_BLOCK = 1 << 20;
    private static final int MAX_BLOCKS = 1 << 22;

    static BlockTable read(RawFile file) {
        Path path = file.stamp().path();
        long size = file.stamp().size();
        long room = size - MAGIC_LENGTH - FIXED_FIELDS - Long.BYTES;
        long count = room < 0 ? -1 : read(file, size - Long.BYTES, Long.BYTES).getLong();
        if (count < 0 || count > room / ENTRY) {
            throw noFooter(path);
        }
        long start = size - Long.BYTES - count * ENTRY - FIXED_FIELDS;
        ByteBuffer fields = read(file, start, FIXED_FIELDS);
        if (fields.getLong(16) != start) {
            throw noFooter(path);
        }
        long length = fields.getLong(8);
        long blockSize = fields.getLong(24);
        if (blockSize < MIN_BLOCK || blockSize > MAX_BLOCK || Long.bitCount(blockSize) != 1) {
            throw FormatException.damaged(path, start + 24, "the block size is " + blockSize);
        }
        if (count > MAX_BLOCKS) {
            throw FormatException.overLimit(path, "it has more than " + MAX_BLOCKS + " compressed blocks");
        }
        if (length < 0 || length > count * blockSize || length <= (count - 1) * blockSize) {
            throw FormatException.damaged(
                    path, start + 8, count + " blocks of " + blockSize + " bytes do not make " + length + " bytes");
        }
        BlockTable table = new BlockTable(length, (int) blockSize, new long[(int) count + 1], new int[(int) count]);
        table.readEntries(file, start);
        return table;
    }

    int storedLength(int block) {
        return (int) (offsets[block + 1] - offsets[block]);
    }

    int expandedLength(int block) {
        return (int) Math.min(blockSize, length - (long) block * blockSize);
    }

    long retainedBytes() {
        return (long) algorithms.length * (Long.BYTES + Integer.BYTES);
    }

    private void readEntries(RawFile file, long footer) {
        Path path = file.stamp().path();
        ByteBuffer entries = read(file, footer + FIXED_FIELDS, algorithms.length * ENTRY);
        offsets[0] = MAGIC_LENGTH;
        for (int block = 0; block < algorithms.length; block++) {
            int stored = entries.getInt();
            if (stored <= 0 || stored > 2 * blockSize) {
                throw FormatException.damaged(path, footer, "block " + block + " is said to take " + stored + " bytes");
            }
            offsets[block + 1] = offsets[block] + stored;
            algorithms[block] = entries.getInt();
        }
        if (offsets[algorithms.length] != footer) {
            throw FormatException.damaged(path, footer, "the compressed blocks do not end where the footer starts");
        }
    }

    private static ByteBuffer read(RawFile file, long offset, int length) {
        byte[] bytes = new byte[length];
        file.read(offset, bytes, length);
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }

    private static FormatException noFooter(Path path) {
        return FormatException.damaged(
                path, "it is compressed but has no footer: it is cut off, or still being written");
    }
}
