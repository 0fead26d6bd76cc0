package org.legacyfmt.expression;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.vector.BytesVector;

/** Builds the UTF-8 of a batch of texts, piece by piece, in arrays that it reuses. */
public final class TextBuffer {
    private static final long EIGHT_DIGITS = 100_000_000;
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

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
        if (number < 100 && width == 2) {
            int tens = (int) number / 10;
            reserve(2);
            data[length++] = (byte) (tens == 0 ? fill : '0' + tens);
            data[length++] = (byte) ('0' + number - 10L * tens);
            return;
        }
        if (number >= EIGHT_DIGITS || width > Long.BYTES) {
            if (number < EIGHT_DIGITS) {
                repeatAscii(fill, width - Long.BYTES);
            } else {
                appendDigits(number / EIGHT_DIGITS, width - Long.BYTES, fill);
            }
            appendDigits(number % EIGHT_DIGITS, Long.BYTES, number < EIGHT_DIGITS ? fill : '0');
            return;
        }
        long digits = eightDigits(number);
        // The last digit is written even if it is a zero.
        int zeros = Long.numberOfTrailingZeros(digits | 1L << (Long.SIZE - 1)) / Byte.SIZE;
        long filler = (1L << (zeros * Byte.SIZE)) - 1;
        long text = ((digits + '0' * EACH_BYTE) & ~filler) | (fill * EACH_BYTE & filler);
        int count = Math.max(width, Long.BYTES - zeros);
        reserve(Long.BYTES);
        LittleEndian.put64(data, length, text >>> ((Long.BYTES - count) * Byte.SIZE));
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

    /** A digit in each byte, the first in the lowest. Each step splits all the lanes of a word in two, dividing by multiplication. */
    private static long eightDigits(long number) {
        long fours = (number / 10_000) | ((number % 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
        long twos = hundreds | ((fours - 100 * hundreds) << 16);
        long tens = ((twos * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return tens | ((twos - 10 * tens) << 8);
    }

    private void reserve(int count) {
        if (count > data.length - length) {
            data = Arrays.copyOf(data, Math.max(Math.addExact(length, count), 2 * data.length));
        }
    }
}
