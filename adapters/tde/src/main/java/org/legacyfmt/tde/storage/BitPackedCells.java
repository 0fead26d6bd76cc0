package org.legacyfmt.tde.storage;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.Arrays;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.LittleEndian;

/**
 * The four encodings that share a header: frame of reference, delta, dictionary and affine. Codes are packed from the
 * least significant bit, and all arithmetic wraps at the width of a cell.
 *
 * <pre>
 * 0 decoded bytes:u64   8 offset of the codes:u64   16 rows per block:u32   20 algorithm:u16   22 bits:u8   23 width:u8
 * 24 base, least delta, number of entries or first cell:u64   32 the entries, or the step:u64
 * </pre>
 */
final class BitPackedCells implements CellStream {
    private static final int HEADER_BYTES = 32;
    private static final int MAX_BLOCK_ROWS = 1 << 16;
    private static final int MAX_ENTRIES = 1 << 21;

    /** A code of up to this many bits lies within the eight bytes that start with its first. */
    private static final int MAX_BITS_IN_ONE_LOAD = 57;

    private final ByteRange stream;
    private final CellEncoding encoding;
    private final int width;
    private final Place place;
    private final long rows;
    private final long codesStart;
    private final long blockRows;
    private final int bits;
    private final long parameter;

    BitPackedCells(DataFile file, ByteRange stream, CellEncoding encoding, int width, Place place) {
        this.stream = stream;
        this.encoding = encoding;
        this.width = width;
        this.place = place;
        checkFits(0, HEADER_BYTES, "header");
        byte[] header = stream.read(file, 0, HEADER_BYTES, 0);
        this.rows = CellStream.countRows(LittleEndian.s64(header, 0), width, place);
        this.codesStart = LittleEndian.s64(header, 8);
        this.blockRows = LittleEndian.u32(header, 16);
        this.bits = LittleEndian.u8(header, 22);
        this.parameter = LittleEndian.s64(header, 24);
        if (LittleEndian.u16(header, 20) != encoding.algorithm || LittleEndian.u8(header, 23) != width) {
            throw place.damaged("the header of its stream names another encoding or width than the catalog");
        }
        checkLayout();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public long[] read(DataFile file, long first, int count) {
        long[] cells = new long[count];
        switch (encoding) {
            case FOR -> readCodes(file, first, parameter, cells);
            case DICT -> readEntries(file, first, cells);
            case DELTA -> readDeltas(file, first, cells);
            default -> {
                long step = LittleEndian.s64(stream.read(file, HEADER_BYTES, Long.BYTES, 0), 0);
                Arrays.setAll(cells, row -> parameter + (first + row) * step);
            }
        }
        return cells;
    }

    private void checkLayout() {

        if (encoding == CellEncoding.AFFINE) {
            checkFits(HEADER_BYTES, Long.BYTES, "step");
            return;
        }
        if (bits > Long.SIZE) {
            throw place.damaged("its codes have " + bits + " bits");
        }
        if (blockRows == 0 || blockRows % Byte.SIZE != 0 || blockRows > MAX_BLOCK_ROWS) {
            throw place.unsupported("blocks of " + blockRows + " rows");
        }
        long entries = encoding == CellEncoding.DICT ? parameter : 0;
        if (entries < 0 || codesStart < HEADER_BYTES || entries > (codesStart - HEADER_BYTES) / width) {
            throw place.damaged("its codes start at byte " + codesStart + ", within its header");
        }
        if (entries > MAX_ENTRIES) {
            throw place.overLimit("its encoding has " + entries + " entries, and the limit is " + MAX_ENTRIES);
        }
        long bytes = encoding == CellEncoding.DELTA
                ? LongMath.divide(rows, blockRows, RoundingMode.CEILING) * deltaBlockBytes()
                : packedBytes(rows);
        checkFits(codesStart, bytes, "codes");
    }

    private void readCodes(DataFile file, long first, long base, long[] cells) {
        long start = first * bits / Byte.SIZE;
        int length = (int) (packedBytes(first + cells.length) - start);
        byte[] packed = stream.read(file, codesStart + start, length, Long.BYTES);
        unpack(packed, (int) (first * bits % Byte.SIZE), base, cells);
    }

    private void readEntries(DataFile file, long first, long[] cells) {
        int size = (int) parameter;
        long[] entries = new PlainCells(new ByteRange(stream.offset() + HEADER_BYTES, (long) size * width), width, size)
                .read(file, 0, size);
        readCodes(file, first, 0, cells);
        for (int i = 0; i < cells.length; i++) {
            long code = cells[i];
            if (code < 0 || code >= size) {
                throw place.damaged("row " + (first + i) + " has a code outside the " + size + " of its encoding");
            }
            cells[i] = entries[(int) code];
        }
    }

    /** A block is the cell of its first row, and then a code for each row, of which the first is filler. */
    private void readDeltas(DataFile file, long first, long[] cells) {
        int blockBytes = deltaBlockBytes();
        long firstBlock = first / blockRows;
        int blocks = (int) ((first + cells.length - 1) / blockRows - firstBlock + 1);
        byte[] packed = stream.read(file, codesStart + firstBlock * blockBytes, blocks * blockBytes, Long.BYTES);
        long[] block = new long[(int) blockRows];
        int skipped = (int) (first % blockRows);
        for (int at = 0, filled = 0; filled < cells.length; at += blockBytes, skipped = 0) {
            unpack(packed, (at + width) * Byte.SIZE, parameter, block);
            long cell = LittleEndian.unsigned(packed, at, width);
            block[0] = cell;
            for (int row = 1; row < block.length; row++) {
                cell += block[row];
                block[row] = cell;
            }
            int count = Math.min(block.length - skipped, cells.length - filled);
            System.arraycopy(block, skipped, cells, filled, count);
            filled += count;
        }
    }

    /** Fills the target with {@code base} plus each code. The array has eight bytes to spare after the last. */
    private void unpack(byte[] packed, int firstBit, long base, long[] target) {
        int step = bits;
        long mask = step == 0 ? 0 : -1L >>> (Long.SIZE - step);
        if (step <= MAX_BITS_IN_ONE_LOAD) {
            for (int i = 0, bit = firstBit; i < target.length; i++, bit += step) {
                target[i] = base + (LittleEndian.s64(packed, bit >>> 3) >>> (bit & 7) & mask);
            }
            return;
        }
        for (int i = 0, bit = firstBit; i < target.length; i++, bit += step) {
            long low = LittleEndian.s64(packed, bit >>> 3) >>> (bit & 7);
            long high = (long) packed[(bit >>> 3) + Long.BYTES] << 1 << (Long.SIZE - 1 - (bit & 7));
            target[i] = base + ((low | high) & mask);
        }
    }

    private int deltaBlockBytes() {
        return width + (int) packedBytes(blockRows);
    }

    private long packedBytes(long codes) {
        return (codes * bits + Byte.SIZE - 1) / Byte.SIZE;
    }

    private void checkFits(long start, long bytes, String what) {
        if (start > stream.length() - bytes) {
            throw place.damaged("its stream of " + stream.length() + " bytes is too short for its " + what);
        }
    }
}
