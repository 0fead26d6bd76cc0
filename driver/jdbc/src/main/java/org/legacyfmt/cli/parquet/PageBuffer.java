package org.legacyfmt.cli.parquet;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The bytes of a page as they are put together, little-endian. */
final class PageBuffer extends OutputStream {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** A shorter run of one value is bit-packed with its neighbours. */
    private static final int MIN_RUN = 16;

    private static final int GROUP = 8;

    private byte[] bytes = new byte[256];
    private int size;

    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    @Override
    public void write(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    void writeInt(int value) {
        reserve(Integer.BYTES);
        INTS.set(bytes, size, value);
        size += Integer.BYTES;
    }

    /** Writes the low 4 bytes of each value, or all 8. */
    void writePlain(long[] values, int count, int width) {
        reserve(count * width + Long.BYTES);
        for (int i = 0; i < count; i++) {
            LONGS.set(bytes, size + i * width, values[i]);
        }
        size += count * width;
    }

    /** Writes repetition or definition levels, which have their length before them. */
    void writeLevels(int[] levels, int count, int maxLevel) {
        int start = size;
        writeInt(0);
        writeHybrid(levels, count, bitsFor(maxLevel));
        INTS.set(bytes, start, size - start - Integer.BYTES);
    }

    /** Writes indices into a dictionary, which have their width before them. */
    void writeIndices(int[] indices, int count, int dictionarySize) {
        int bits = bitsFor(Math.max(1, dictionarySize - 1));
        write(bits);
        writeHybrid(indices, count, bits);
    }

    /** Bit-packs values from the lowest bit up, and pads them to a multiple of eight. */
    void writePacked(int[] values, int from, int to, int bits) {
        int length = groups(to - from) * bits;
        reserve(length + Long.BYTES);
        Arrays.fill(bytes, size, size + length, (byte) 0);
        int position = size;
        long pending = 0;
        int pendingBits = 0;
        for (int i = from; i < to; i++) {
            pending |= (long) values[i] << pendingBits;
            pendingBits += bits;
            if (pendingBits >= Integer.SIZE) {
                INTS.set(bytes, position, (int) pending);
                position += Integer.BYTES;
                pending >>>= Integer.SIZE;
                pendingBits -= Integer.SIZE;
            }
        }
        INTS.set(bytes, position, (int) pending);
        size += length;
    }

    /** Parquet's hybrid of run-length encoding and bit-packing. Packed values come in groups of eight. */
    private void writeHybrid(int[] values, int count, int bits) {
        int unwritten = 0;
        int start = 0;
        while (start < count) {
            int end = start + 1;
            while (end < count && values[end] == values[start]) {
                end++;
            }
            if (end - start < MIN_RUN) {
                start += GROUP;
                continue;
            }
            writePackedRun(values, unwritten, start, bits);
            writeVarint((end - start) << 1);
            for (int shift = 0; shift < bits; shift += Byte.SIZE) {
                write(values[start] >>> shift);
            }
            unwritten = end;
            start = end;
        }
        writePackedRun(values, unwritten, count, bits);
    }

    private void writePackedRun(int[] values, int from, int to, int bits) {
        if (from < to) {
            writeVarint((groups(to - from) << 1) | 1);
            writePacked(values, from, to, bits);
        }
    }

    private void writeVarint(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            write(rest | 0x80);
        }
        write(rest);
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
        }
    }

    private static int groups(int count) {
        return (count + GROUP - 1) / GROUP;
    }

    private static int bitsFor(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
    }
}
