package org.legacyfmt.tde.storage;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.function.ObjIntConsumer;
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

    /** Eight bytes hold at least this many bits from any bit of the first. */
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
    public void read(DataFile file, long first, int count, CellSink sink) {
        switch (encoding) {
            case FOR -> readCodes(file, first, count, parameter, sink::add);
            case DICT -> readEntries(file, first, count, sink);
            case DELTA -> readDeltas(file, first, count, sink);
            default -> readSteps(file, first, count, sink);
        }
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

    private void readCodes(DataFile file, long first, int count, long base, ObjIntConsumer<long[]> action) {
        long start = first * bits / Byte.SIZE;
        byte[] packed = stream.read(file, codesStart + start, (int) (packedBytes(first + count) - start), Long.BYTES);
        long[] chunk = new long[CellSink.CHUNK_CELLS];
        for (int done = 0; done < count; done += chunk.length) {
            int size = Math.min(chunk.length, count - done);
            unpack(packed, (int) (first * bits % Byte.SIZE) + done * bits, base, chunk, size);
            action.accept(chunk, size);
        }
    }

    /** An entry is converted when a row first uses it. */
    private void readEntries(DataFile file, long first, int count, CellSink sink) {
        ByteRange area = new ByteRange(stream.offset() + HEADER_BYTES, parameter * width);
        long[] entries = new PlainCells(area, width, parameter).readLongs(file, 0, (int) parameter);
        boolean[] converted = new boolean[entries.length];
        readCodes(file, first, count, 0, (codes, size) -> {
            for (int i = 0; i < size; i++) {
                if (codes[i] < 0 || codes[i] >= entries.length) {
                    throw place.damaged("a code lies outside the " + entries.length + " entries of its encoding");
                }
                int code = (int) codes[i];
                if (!converted[code]) {
                    converted[code] = true;
                    entries[code] = sink.convert(entries[code]);
                }
                codes[i] = entries[code];
            }
            sink.addConverted(codes, size);
        });
    }

    /** A block is the cell of its first row, and then a code for each row, of which the first is filler. */
    private void readDeltas(DataFile file, long first, int count, CellSink sink) {
        int blockBytes = deltaBlockBytes();
        long firstBlock = first / blockRows;
        int blocks = (int) ((first + count - 1) / blockRows - firstBlock + 1);
        byte[] packed = stream.read(file, codesStart + firstBlock * blockBytes, blocks * blockBytes, Long.BYTES);
        long[] block = new long[(int) blockRows];
        int skipped = (int) (first % blockRows);
        for (int at = 0, done = 0; done < count; at += blockBytes, skipped = 0) {
            unpack(packed, (at + width) * Byte.SIZE, parameter, block, block.length);
            long cell = LittleEndian.unsigned(packed, at, width);
            block[0] = cell;
            for (int row = 1; row < block.length; row++) {
                cell += block[row];
                block[row] = cell;
            }
            int size = Math.min(block.length - skipped, count - done);
            if (skipped > 0) {
                System.arraycopy(block, skipped, block, 0, size);
            }
            sink.add(block, size);
            done += size;
        }
    }

    private void readSteps(DataFile file, long first, int count, CellSink sink) {
        long step = LittleEndian.s64(stream.read(file, HEADER_BYTES, Long.BYTES, 0), 0);
        long cell = parameter + first * step;
        long[] chunk = new long[CellSink.CHUNK_CELLS];
        for (int done = 0; done < count; done += chunk.length) {
            for (int i = 0; i < chunk.length; i++, cell += step) {
                chunk[i] = cell;
            }
            sink.add(chunk, Math.min(chunk.length, count - done));
        }
    }

    /** Gives {@code base} plus each code. The array has eight bytes to spare after the last. */
    private void unpack(byte[] packed, int firstBit, long base, long[] target, int count) {
        int step = bits;
        long mask = step == 0 ? 0 : -1L >>> (Long.SIZE - step);
        int i = 0;
        int bit = firstBit;
        for (int end = 4 * step <= MAX_BITS_IN_ONE_LOAD ? count - 3 : 0; i < end; i += 4, bit += 4 * step) {
            long word = load(packed, bit);
            target[i] = base + (word & mask);
            target[i + 1] = base + ((word >>> step) & mask);
            target[i + 2] = base + ((word >>> (2 * step)) & mask);
            target[i + 3] = base + ((word >>> (3 * step)) & mask);
        }
        for (int end = step <= MAX_BITS_IN_ONE_LOAD ? count : 0; i < end; i++, bit += step) {
            target[i] = base + (load(packed, bit) & mask);
        }
        for (; i < count; i++, bit += step) {
            long high = load(packed, bit + Integer.SIZE) << Integer.SIZE;
            target[i] = base + ((high | Integer.toUnsignedLong((int) load(packed, bit))) & mask);
        }
    }

    private static long load(byte[] packed, int bit) {
        return LittleEndian.s64(packed, bit >>> 3) >>> (bit & 7);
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
