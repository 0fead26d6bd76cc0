package org.legacyfmt.hyper.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;

/** Little-endian access to byte arrays. Callers check their bounds first, so that a fault can be named. */
final class Bytes {
    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    private Bytes() {}

    static int u8(byte[] bytes, int offset) {
        return bytes[offset] & 0xFF;
    }

    static int u16(byte[] bytes, int offset) {
        return (char) CHARS.get(bytes, offset);
    }

    static int s32(byte[] bytes, int offset) {
        return (int) INTS.get(bytes, offset);
    }

    static long u32(byte[] bytes, int offset) {
        return Integer.toUnsignedLong(s32(bytes, offset));
    }

    static long s64(byte[] bytes, int offset) {
        return (long) LONGS.get(bytes, offset);
    }

    static boolean isZero(byte[] bytes) {
        for (byte value : bytes) {
            if (value != 0) {
                return false;
            }
        }
        return true;
    }

    static void copyDoubles(byte[] bytes, int offset, double[] target, int count) {
        ByteBuffer.wrap(bytes, offset, count * Double.BYTES)
                .order(LITTLE_ENDIAN)
                .asDoubleBuffer()
                .get(target, 0, count);
    }
}
