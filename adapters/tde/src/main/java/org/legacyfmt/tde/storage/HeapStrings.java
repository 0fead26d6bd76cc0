package org.legacyfmt.tde.storage;

import java.util.Arrays;
import java.util.LongSummaryStatistics;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.DecodeBuffers;
import org.legacyfmt.core.block.HeapCost;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/**
 * A segment of a column whose heap is too large to hold. It keeps the tokens, and reads from the file the strings of the
 * rows that are asked for.
 */
final class HeapStrings implements ColumnValues {
    private static final long NULL = -1;

    /** Strings up to this length fill whole batches, so their exact length is of no interest. */
    private static final int SHORT_BYTES = 2048;

    /** One call to the operating system costs about as much as copying this much. */
    private static final int BYTES_PER_CALL = 4096;

    /** A read of one string takes this much, so that it seldom needs a second. */
    private static final int READ_AHEAD_BYTES = 256;

    private final PinnedFile source;
    private final ByteRange heap;
    private final HeapFormat format;
    private final long[] tokens;

    /** An upper bound on the stored bytes of one string, with its length. */
    private final long longest;

    private HeapStrings(PinnedFile source, ByteRange heap, HeapFormat format, long[] tokens, long longest) {
        this.source = source;
        this.heap = heap;
        this.format = format;
        this.tokens = tokens;
        this.longest = longest;
    }

    static Segment decode(PinnedFile source, ByteRange heap, ColumnDescriptor column, long[] cells, long mask) {
        HeapFormat format = HeapFormat.of(column.properties());
        int nulls = 0;
        for (int row = 0; row < cells.length; row++) {

            if (cells[row] == mask) {
                cells[row] = NULL;
                nulls++;
            } else {
                format.checkToken(cells[row], heap.length());
            }
        }
        long[] sorted = cells.clone();
        Arrays.sort(sorted);
        long longest = source.read(file -> longest(new HeapWindow(file, heap), format, sorted));
        BlockLimits.checkValue(longest, column.place());
        return new Segment(
                new HeapStrings(source, heap, format, cells, longest),
                new ZoneMap(nulls > 0, nulls < cells.length, null, null));
    }

    @Override
    public Vector read(RowSelection rows, DecodeBuffers buffers) {
        long[] wanted = new long[rows.count()];
        Arrays.setAll(wanted, index -> tokens[rows.get(index)]);
        return source.read(file -> fetch(new HeapWindow(file, heap), wanted));
    }

    @Override
    public long longestValue() {
        return format.decodedBytes(longest);
    }

    @Override
    public long retainedBytes() {
        return HeapCost.ofArray((long) tokens.length * Long.BYTES);
    }

    /** A string ends before the next one starts, so only those that are far from the next need to be looked at. */
    private static long longest(HeapWindow window, HeapFormat format, long[] sorted) {
        long longest = 0;
        for (int i = 0; i < sorted.length; i++) {
            long token = sorted[i];
            long room = (i + 1 < sorted.length ? sorted[i + 1] : window.heap.length()) - token;
            if (token != NULL && room > Math.max(longest, SHORT_BYTES)) {
                int at = window.seek(token, format.lengthWidth());
                room = format.lengthWidth() + format.length(window.bytes, at, room);
            }
            longest = token == NULL ? 0 : Math.max(longest, room);
        }
        return longest;
    }

    private Vector fetch(HeapWindow window, long[] wanted) {
        LongSummaryStatistics extent =
                Arrays.stream(wanted).filter(token -> token != NULL).summaryStatistics();
        long span = extent.getMax() - extent.getMin();
        if (extent.getCount() > 0 && span <= extent.getCount() * BYTES_PER_CALL) {
            window.seek(extent.getMin(), span + longest);
        }
        VectorBuilder strings = new VectorBuilder(DataType.VARCHAR, wanted.length);
        for (long token : wanted) {
            if (token == NULL) {
                strings.appendNull();
                continue;
            }
            int at = window.seek(token, format.lengthWidth());
            int length = (int) format.length(window.bytes, at, Math.min(longest, heap.length() - token));
            at = window.seek(token + format.lengthWidth(), length);
            format.append(window.bytes, at, at + length, strings);
        }
        return strings.build();
    }

    /** The part of the heap that was read last. */
    private static final class HeapWindow {
        final DataFile file;
        final ByteRange heap;
        byte[] bytes = {};
        private long start;

        HeapWindow(DataFile file, ByteRange heap) {
            this.file = file;
            this.heap = heap;
        }

        /** Makes bytes available, as far as the heap goes, and returns where they start in {@link #bytes}. */
        int seek(long offset, long count) {
            if (offset < start || offset + count > start + bytes.length) {
                start = offset;
                bytes = heap.read(
                        file, offset, (int) Math.min(Math.max(count, READ_AHEAD_BYTES), heap.length() - offset), 0);
            }
            return (int) (offset - start);
        }
    }
}
