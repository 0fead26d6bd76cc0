package org.legacyfmt.core.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.nio.Buffer;

/**
 * The part of {@code sun.misc.Unsafe} that aircompressor's snappy and zstd codecs use, on byte arrays and with bounds
 * checks. The driver's jar is shaded so that its libraries call this class instead: Java 24 warns of the real one, and
 * {@code --sun-misc-unsafe-memory-access=deny} disables it. No other snappy or zstd library runs on Java 17 without
 * native code or that class. Guava finds the methods that it wants missing, and falls back on standard ones.
 */
public final class CheckedUnsafe {
    public static final int ARRAY_BYTE_BASE_OFFSET = 16;

    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    @SuppressWarnings("UnusedVariable") // The libraries find it by reflection.
    private static final CheckedUnsafe theUnsafe = new CheckedUnsafe();

    private CheckedUnsafe() {}

    /** The codecs ask for a buffer's address field as they load, and use it only for direct buffers, which we never pass. */
    public long objectFieldOffset(Field field) {
        if (field.getDeclaringClass() != Buffer.class) {
            throw new UnsupportedOperationException("Only byte arrays can be accessed");
        }
        return -1;
    }

    public byte getByte(Object array, long offset) {
        return ((byte[]) array)[index(offset)];
    }

    public short getShort(Object array, long offset) {
        return (short) SHORTS.get((byte[]) array, index(offset));
    }

    public int getInt(Object array, long offset) {
        return (int) INTS.get((byte[]) array, index(offset));
    }

    public long getLong(Object array, long offset) {
        return (long) LONGS.get((byte[]) array, index(offset));
    }

    public void putByte(Object array, long offset, byte value) {
        ((byte[]) array)[index(offset)] = value;
    }

    public void putShort(Object array, long offset, short value) {
        SHORTS.set((byte[]) array, index(offset), value);
    }

    public void putInt(Object array, long offset, int value) {
        INTS.set((byte[]) array, index(offset), value);
    }

    public void putLong(Object array, long offset, long value) {
        LONGS.set((byte[]) array, index(offset), value);
    }

    public void copyMemory(Object source, long from, Object target, long to, long length) {
        System.arraycopy(source, index(from), target, index(to), Math.toIntExact(length));
    }

    private static int index(long offset) {
        return (int) offset - ARRAY_BYTE_BASE_OFFSET;
    }
}
