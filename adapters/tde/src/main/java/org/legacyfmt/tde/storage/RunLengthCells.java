package org.legacyfmt.tde.storage;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.LittleEndian;

/**
 * Run-length encoding. The stream has no index, so the first read adds up all the runs and notes the row at which each
 * chunk of them starts.
 *
 * <pre>
 * decoded bytes:u64   width of a count:u8   width of a cell:u8   (length of the run - 1, cell)*
 * </pre>
 */
final class RunLengthCells implements CellStream {
    private static final int HEADER_BYTES = 10;
    private static final int CHUNK_RUNS = 4096;

    private final ByteRange stream;
    private final int width;
    private final Place place;
    private final long rows;
    private final int countWidth;
    private final int runBytes;
    private long @Nullable [] chunkStarts;

    RunLengthCells(DataFile file, ByteRange stream, int width, Place place) {
        if (stream.length() < HEADER_BYTES) {
            throw place.damaged("its " + stream.length() + " bytes cannot hold the header of its runs");
        }
        byte[] header = stream.read(file, 0, HEADER_BYTES, 0);
        this.stream = stream;
        this.width = width;
        this.place = place;
        this.rows = CellStream.countRows(LittleEndian.s64(header, 0), width, place);
        this.countWidth = LittleEndian.u8(header, 8);
        this.runBytes = countWidth + width;
        if (!ColumnDescriptor.isWidth(countWidth)
                || LittleEndian.u8(header, 9) != width
                || (stream.length() - HEADER_BYTES) % runBytes != 0) {
            throw place.damaged("the widths in the header of its runs fit neither the column nor the stream");
        }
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
        long[] starts = chunkStarts(file);
        int found = Arrays.binarySearch(starts, first);
        int chunk = found < 0 ? -found - 2 : found;
        int filled = 0;
        // The end of the current run, counted from the first row that is wanted.
        long end = starts[chunk] - first;
        for (; filled < count && chunk < starts.length; chunk++) {
            byte[] runs = readChunk(file, chunk);
            for (int at = 0; at < runs.length && filled < count; at += runBytes) {
                end += LittleEndian.unsigned(runs, at, countWidth) + 1;
                if (end > filled) {
                    int length = (int) Math.min(end, count) - filled;
                    sink.addRun(LittleEndian.unsigned(runs, at + countWidth, width), length);
                    filled += length;
                }
            }
        }
    }

    private synchronized long[] chunkStarts(DataFile file) {
        if (chunkStarts == null) {
            chunkStarts = addUpRuns(file);
        }
        return chunkStarts;
    }

    private long[] addUpRuns(DataFile file) {
        long runCount = (stream.length() - HEADER_BYTES) / runBytes;
        long[] starts = new long[Math.toIntExact(LongMath.divide(runCount, CHUNK_RUNS, RoundingMode.CEILING))];
        long row = 0;
        for (int chunk = 0; chunk < starts.length; chunk++) {
            starts[chunk] = row;
            byte[] runs = readChunk(file, chunk);
            for (int at = 0; at < runs.length; at += runBytes) {
                long repeats = LittleEndian.unsigned(runs, at, countWidth);
                if (repeats < 0 || repeats >= rows - row) {
                    throw place.damaged("its runs hold more than its " + rows + " rows");
                }
                row += repeats + 1;
            }
        }
        if (row != rows) {
            throw place.damaged("its runs hold " + row + " of its " + rows + " rows");
        }
        return starts;
    }

    private byte[] readChunk(DataFile file, int chunk) {
        long start = HEADER_BYTES + (long) chunk * CHUNK_RUNS * runBytes;
        return stream.read(file, start, (int) Math.min((long) CHUNK_RUNS * runBytes, stream.length() - start), 0);
    }
}
