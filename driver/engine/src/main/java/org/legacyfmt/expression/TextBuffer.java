package org.legacyfmt.expression;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.BytesVector;

/** Builds the UTF-8 of a batch of texts, piece by piece, in arrays that it reuses. */
public final class TextBuffer {
    private final Buffers startBuffers = new Buffers();
    private final Buffers endBuffers = new Buffers();
    private byte[] data = {};
    private int[] starts = {};
    private int[] ends = {};
    private int length;

    public void clear(int rows) {
        starts = startBuffers.ints(rows);
        ends = endBuffers.ints(rows);
        length = 0;
    }

    public int length() {
        return length;
    }

    public void append(byte[] bytes, int start, int end) {
        reserve(end - start);
        BytesVector.copyValue(bytes, start, data, length, end - start);
        length += end - start;
    }

    public void append(byte[] bytes) {
        append(bytes, 0, bytes.length);
    }

    public void appendAscii(char character) {
        reserve(1);
        data[length++] = (byte) character;
    }

    public void repeatAscii(char character, int count) {
        reserve(count);
        for (int i = 0; i < count; i++) {
            data[length++] = (byte) character;
        }
    }

    /** Appends a number that is not negative, filled on the left to at least the width. */
    public void appendDigits(long number, int width, char fill) {
        int digits = number < 100 ? (number < 10 ? 1 : 2) : LongMath.log10(number, RoundingMode.FLOOR) + 1;
        int count = Math.max(width, digits);
        reserve(count);
        long rest = number;
        for (int i = 1; i <= count; i++) {
            data[length + count - i] = (byte) (i <= digits ? '0' + rest % 10 : fill);
            rest /= 10;
        }
        length += count;
    }

    /** Rows are ended in their order. */
    public void endRow(int row) {
        starts[row] = row == 0 ? 0 : ends[row - 1];
        ends[row] = length;
    }

    public BytesVector build(boolean @Nullable [] nulls, int size) {
        return new BytesVector(data, starts, ends, nulls, size);
    }

    private void reserve(int count) {
        if (count > data.length - length) {
            data = Arrays.copyOf(data, Math.max(Math.addExact(length, count), 2 * data.length));
        }
    }
}
