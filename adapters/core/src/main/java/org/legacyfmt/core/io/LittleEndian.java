package org.legacyfmt.core.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;

/** Little-endian access to byte arrays. Callers check their bounds first, so that a fault can be named. */
public final class LittleEndian {
    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    private LittleEndian() {}

    public static int u8(byte[] bytes, int offset) {
        return bytes[offset] & 0xFF;
    }

    public static int u16(byte[] bytes, int offset) {
        return (char) CHARS.get(bytes, offset);
    }

    public static int s32(byte[] bytes, int offset) {
        return (int) INTS.get(bytes, offset);
    }

    public static long u32(byte[] bytes, int offset) {
        return Integer.toUnsignedLong(s32(bytes, offset));
    }

    public static long s64(byte[] bytes, int offset) {
        return (long) LONGS.get(bytes, offset);
    }

    public static void put64(byte[] bytes, int offset, long value) {
        LONGS.set(bytes, offset, value);
    }

    /** An unsigned number of 1, 2, 4 or 8 bytes. */
    public static long unsigned(byte[] bytes, int offset, int width) {
        return switch (width) {
            case Byte.BYTES -> u8(bytes, offset);
            case Short.BYTES -> u16(bytes, offset);
            case Integer.BYTES -> u32(bytes, offset);
            default -> s64(bytes, offset);
        };
    }

    /** Stores the low {@code width} bytes of each value from {@code offset} on. The width is 1, 2, 4 or 8. */
    public static void narrow(long[] values, int count, int width, byte[] bytes, int offset) {
        if (width == Byte.BYTES) {
            for (int i = 0; i < count; i++) {
                bytes[offset + i] = (byte) values[i];
            }
        } else if (width == Short.BYTES) {
            for (int i = 0; i < count; i++) {
                CHARS.set(bytes, offset + i * Short.BYTES, (char) values[i]);
            }
        } else if (width == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                INTS.set(bytes, offset + i * Integer.BYTES, (int) values[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                LONGS.set(bytes, offset + i * Long.BYTES, values[i]);
            }
        }
    }

    public static void copyDoubles(byte[] bytes, int offset, double[] target, int count) {
        ByteBuffer.wrap(bytes, offset, count * Double.BYTES)
                .order(LITTLE_ENDIAN)
                .asDoubleBuffer()
                .get(target, 0, count);
    }
}
