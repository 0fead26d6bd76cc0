package org.legacyfmt.core.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** Unpacks raw LZ4 blocks, with lz4-java's decoder that uses neither native code nor {@code Unsafe}. */
public final class Lz4 {
    /** One input byte adds at most 255 bytes to a match. */
    public static final int MAX_RATIO = 255;

    private static final int IN_PLACE_SLACK = 256;
    private static final int MIN_MATCH = 4;
    private static final int LONG_LENGTH = 15;
    private static final LZ4SafeDecompressor DECODER = LZ4Factory.safeInstance().safeDecompressor();

    private Lz4() {}

    /** Returns whether the input is well formed and fills the output exactly. */
    public static boolean unpack(byte[] input, int start, int end, byte[] output) {
        return unpack(input, start, end, output, output.length);
    }

    /** The length of an array in which a block can be unpacked in place, with the margin that LZ4 prescribes and more. */
    public static long inPlaceCapacity(long packedLength, long length) {
        return Math.max(packedLength, length) + packedLength / (MAX_RATIO - 1) + IN_PLACE_SLACK;
    }

    /**
     * Unpacks the block at the end of an array of {@link #inPlaceCapacity} into that array's start, where the output never
     * catches up with the input. Returns whether the block is well formed and gives {@code length} bytes.
     */
    public static boolean unpackInPlace(byte[] bytes, int packedLength, int length) {
        return unpack(bytes, bytes.length - packedLength, bytes.length, bytes, length);
    }

    /**
     * Fills a short output with the start of a block, of which only the start is at hand, and returns whether it could.
     * The library unpacks only whole blocks.
     */
    public static boolean unpackStart(byte[] input, int start, byte[] output) {
        ByteBuffer in = ByteBuffer.wrap(input).position(start).order(LITTLE_ENDIAN);
        try {
            for (int out = 0; out < output.length; ) {
                int token = in.get() & 0xFF;
                int literals = Math.min(readLength(token >>> 4, in), output.length - out);
                in.get(output, out, literals);
                out += literals;
                if (out < output.length) {
                    int distance = in.getChar();
                    int length = Math.min(readLength(token & LONG_LENGTH, in) + MIN_MATCH, output.length - out);
                    if (distance == 0 || distance > out) {
                        return false;
                    }
                    for (int end = out + length; out < end; out++) {
                        output[out] = output[out - distance];
                    }
                }
            }
            return true;
        } catch (BufferUnderflowException cutOff) {
            return false;
        }
    }

    private static boolean unpack(byte[] input, int start, int end, byte[] output, int length) {
        try {
            return DECODER.decompress(input, start, end - start, output, 0, length) == length;
        } catch (LZ4Exception | IndexOutOfBoundsException malformed) {
            return false;
        }
    }

    private static int readLength(int nibble, ByteBuffer in) {
        int length = nibble;
        for (int more = nibble == LONG_LENGTH ? 255 : 0; more == 255; length += more) {
            more = in.get() & 0xFF;
        }
        return length;
    }
}
