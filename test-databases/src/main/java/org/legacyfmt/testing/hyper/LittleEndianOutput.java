package org.legacyfmt.testing.hyper;

import java.math.BigInteger;
import java.util.Arrays;

/** A growing array of little-endian numbers. */
final class LittleEndianOutput {
    private byte[] bytes = new byte[64];
    private int size;

    /** A cell's stored bytes: a string's own, or a number's lowest {@code width}. */
    static byte[] bytesOf(Object cell, int width) {
        return cell instanceof byte[] string
                ? string
                : new LittleEndianOutput().cell(cell, width).toByteArray();
    }

    int size() {
        return size;
    }

    LittleEndianOutput number(long value, int width) {
        reserve(width);
        for (int i = 0; i < width; i++) {
            bytes[size++] = (byte) (value >>> (i * Byte.SIZE));
        }
        return this;
    }

    LittleEndianOutput cell(Object cell, int width) {
        return cell instanceof BigInteger wide
                ? number(wide.longValue(), Long.BYTES)
                        .number(wide.shiftRight(Long.SIZE).longValue(), Long.BYTES)
                : number((Long) cell, width);
    }

    LittleEndianOutput bytes(byte[] more) {
        reserve(more.length);
        System.arraycopy(more, 0, bytes, size, more.length);
        size += more.length;
        return this;
    }

    LittleEndianOutput zeros(int count) {
        reserve(count);
        size += count;
        return this;
    }

    LittleEndianOutput align(int multiple) {
        return zeros(Math.floorMod(-size, multiple));
    }

    byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
        }
    }
}
