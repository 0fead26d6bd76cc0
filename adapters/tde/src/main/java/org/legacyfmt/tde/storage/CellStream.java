package org.legacyfmt.tde.storage;

import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.io.DataFile;

/**
 * A column's data stream, which gives one <em>cell</em> for each row: a number of {@link #width} bytes that is either the
 * value or a token for it. An encoding knows nothing of types. Thread-safe.
 */
interface CellStream {
    /** A few bytes of an encoding can honestly describe any number of rows. */
    long MAX_ROWS = 1L << 36;

    /** Reads and checks the stream's header. */
    static CellStream open(DataFile file, ByteRange stream, CellEncoding encoding, int width, Place place) {
        if (encoding == CellEncoding.NONE || stream.length() == 0) {
            return new PlainCells(stream, width, countRows(stream.length(), width, place));
        }
        return encoding == CellEncoding.RLE
                ? new RunLengthCells(file, stream, width, place)
                : new BitPackedCells(file, stream, encoding, width, place);
    }

    /** Streams state their size in decoded bytes. */
    static long countRows(long bytes, int width, Place place) {
        if (bytes < 0 || bytes % width != 0) {
            throw place.damaged("its size of " + bytes + " bytes is not a number of cells of " + width);
        }
        if (bytes / width > MAX_ROWS) {
            throw place.overLimit("it has " + bytes / width + " rows, and the limit is " + MAX_ROWS);
        }
        return bytes / width;
    }

    long rows();

    int width();

    /** Decodes rows into a sink. */
    void read(DataFile file, long first, int count, CellSink sink);

    /** Rows as they would lie in a stream without an encoding. */
    default byte[] readBytes(DataFile file, long first, int count) {
        CellSink sink = new CellSink(count, width());
        read(file, first, count, sink);
        return sink.bytes();
    }

    /** Rows as unsigned numbers. */
    default long[] readLongs(DataFile file, long first, int count) {
        long[] cells = new long[count];
        new PackedCodes(readBytes(file, first, count), 0, width() * Byte.SIZE)
                .read(new RowSelection(0, count, null), 0, cells);
        return cells;
    }

    /** All ones at the width of a cell. */
    default long mask() {
        return -1L >>> (Long.SIZE - width() * Byte.SIZE);
    }
}
