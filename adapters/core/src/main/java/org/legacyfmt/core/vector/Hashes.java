package org.legacyfmt.core.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Hashes of keys. Equal values hash alike in any vector: long or wide, 0.0 or -0.0, any NaN. */
public final class Hashes {
    /** 2^64 divided by the golden ratio: multiplying by it spreads neighbours evenly over the high bits. */
    public static final long SPREAD = 0x9E3779B97F4A7C15L;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Hashes() {}

    /** The same bits for doubles that are equal as keys. */
    public static long keyBits(double value) {
        return Double.doubleToLongBits(value + 0.0);
    }

    /** The high bits are the good ones. */
    public static long ofBytes(byte[] bytes, int start, int end) {
        long hash = (long) end - start;
        int at = start;
        for (; end - at > Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ (long) WORDS.get(bytes, at)) * SPREAD, 29);
        }
        long last = word(bytes, at, end - at);
        return (hash * SPREAD + (last ^ (last >>> 29))) * SPREAD;
    }

    /** Up to eight bytes as a little-endian number. */
    public static long word(byte[] bytes, int start, int length) {
        if (length > 0 && start <= bytes.length - Long.BYTES) {
            return (long) WORDS.get(bytes, start) & (-1L >>> (Long.SIZE - length * Byte.SIZE));
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (bytes[start + i] & 0xFFL) << (i * Byte.SIZE);
        }
        return word;
    }

    /** Writes hashes, in which all bits are good, of so many rows from the given one on, and returns their array. */
    public static long[] ofRows(FlatVector[] columns, int from, int count, long[] hashes) {
        Arrays.fill(hashes, 0, count, 0);
        for (FlatVector column : columns) {
            if (column instanceof LongVector longs && !column.mayHaveNulls()) {
                long[] values = longs.values();
                for (int i = 0; i < count; i++) {
                    hashes[i] = mix(hashes[i] + values[from + i]);
                }
            } else {
                for (int i = 0; i < count; i++) {
                    hashes[i] = mix(hashes[i] + (column.isNull(from + i) ? SPREAD : ofValue(column, from + i)));
                }
            }
        }
        return hashes;
    }

    private static long mix(long value) {
        long hash = value * SPREAD;
        hash = (hash ^ (hash >>> 32)) * SPREAD;
        return hash ^ (hash >>> 29);
    }

    private static long ofValue(FlatVector vector, int row) {
        if (vector instanceof LongVector longs) {
            return longs.values()[row];
        }
        if (vector instanceof DoubleVector doubles) {
            return keyBits(doubles.values()[row]);
        }
        if (vector instanceof BytesVector bytes) {
            return ofBytes(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
        }
        BigInteger units = (BigInteger) ((ObjectVector) vector).get(row);
        return units.bitLength() < Long.SIZE ? units.longValue() : units.longValue() * SPREAD + units.hashCode();
    }
}
