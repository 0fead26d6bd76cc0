package org.legacyfmt.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Text, binary values and UUIDs. Row {@code i} is {@code data[starts[i]]} up to {@code data[ends[i]]}. Rows may lie
 * anywhere and overlap, so a reader can point into the bytes that it read. A NULL row's bounds must be valid too.
 */
public final class BytesVector extends FlatVector {
    private final byte[] data;
    private final int[] starts;
    private final int[] ends;

    public BytesVector(byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls, int size) {
        super(nulls, size);
        this.data = data;
        this.starts = starts;
        this.ends = ends;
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
        byte[] taken = new byte[length];
        for (int i = 0; i < count; i++) {
            if (takenEnds[i] > takenStarts[i]) {
                System.arraycopy(data, starts[rows[i]], taken, takenStarts[i], takenEnds[i] - takenStarts[i]);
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
}
