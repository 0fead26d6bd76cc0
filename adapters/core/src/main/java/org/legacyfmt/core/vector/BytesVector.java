package org.legacyfmt.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.LittleEndian;

/**
 * Text, binary values and UUIDs. Row {@code i} is {@code data[starts[i]]} up to {@code data[ends[i]]}. Rows may lie
 * anywhere and overlap, so a reader can point into the bytes that it read. A NULL row's bounds must be valid too.
 */
public final class BytesVector extends FlatVector {
    /** Larger arrays do not stay in the processor's own cache. */
    private static final int CACHED_BYTES = 1 << 18;

    private static final int SHORT_VALUE = 2 * Long.BYTES;

    private final byte[] data;
    private final int[] starts;
    private final int[] ends;

    /** Storing a sum of bytes keeps the JIT compiler from removing the reads in {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    public BytesVector(byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls, int size) {
        super(nulls, size);
        this.data = data;
        this.starts = starts;
        this.ends = ends;
    }

    /** Copies a value to the end of an array's contents. A short one moves as two words, which overwrite what follows it. */
    public static void copyValue(byte[] source, int start, byte[] target, int at, int length) {
        if (length <= SHORT_VALUE && start <= source.length - SHORT_VALUE && at <= target.length - SHORT_VALUE) {
            LittleEndian.put64(target, at, LittleEndian.s64(source, start));
            LittleEndian.put64(target, at + Long.BYTES, LittleEndian.s64(source, start + Long.BYTES));
        } else {
            System.arraycopy(source, start, target, at, length);
        }
    }

    /**
     * Software prefetching, for rows that are scattered over a large array: this loop has no branch on the bytes, so the processor waits for many cache misses at once.
     */
    public BytesVector prefetch() {
        if (data.length > CACHED_BYTES) {
            int sum = 0;
            for (int row = 0, size = size(); row < size; row++) {
                sum += touch(row);
            }
            prefetched = sum;
        }
        return this;
    }

    public byte[] data() {
        return data;
    }

    public int[] starts() {
        return starts;
    }

    public int[] ends() {
        return ends;
    }

    public String text(int row) {
        return new String(data, starts[row], ends[row] - starts[row], UTF_8);
    }

    public byte[] bytes(int row) {
        return Arrays.copyOfRange(data, starts[row], ends[row]);
    }

    @Override
    public BytesVector take(int[] rows, int count) {
        int[] takenStarts = new int[count];
        int[] takenEnds = new int[count];
        int length = 0;
        for (int i = 0; i < count; i++) {
            takenStarts[i] = length;
            if (rows[i] >= 0 && !isNull(rows[i])) {
                length = Math.addExact(length, ends[rows[i]] - starts[rows[i]]);
            }
            takenEnds[i] = length;
        }
        if (data.length > CACHED_BYTES && length > 0) {
            int sum = 0;
            for (int i = 0; i < count; i++) {
                sum += touch(Math.max(0, rows[i]));
            }
            prefetched = sum;
        }
        byte[] taken = new byte[length];
        for (int i = 0; i < count; i++) {
            if (takenEnds[i] > takenStarts[i]) {
                copyValue(data, starts[rows[i]], taken, takenStarts[i], takenEnds[i] - takenStarts[i]);
            }
        }
        return new BytesVector(taken, takenStarts, takenEnds, takeNulls(rows, count), count);
    }

    @Override
    public BytesVector copy() {
        int[] rows = new int[size()];
        Arrays.setAll(rows, row -> row);
        return take(rows, rows.length);
    }

    @Override
    public long retainedBytes() {
        return data.length + 2L * Integer.BYTES * starts.length + nullBytes();
    }

    private int touch(int row) {
        return data[Math.min(starts[row], data.length - 1)] + data[Math.max(ends[row] - 1, 0)];
    }
}
