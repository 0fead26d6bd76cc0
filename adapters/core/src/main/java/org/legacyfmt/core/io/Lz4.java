package org.legacyfmt.core.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/**
 * Unpacks one raw LZ4 block. Columns of numbers are mostly sequences of a few bytes, which this copies as whole words;
 * lz4-java's safe decoder moves them byte by byte.
 */
public final class Lz4 {
    /** One input byte adds at most 255 bytes to a match. */
    public static final int MAX_RATIO = 255;

    private static final int MIN_MATCH = 4;
    private static final int LONG_LENGTH = 15;
    private static final int TWO_WORDS = 2 * Long.BYTES;
    private static final int THREE_WORDS = 3 * Long.BYTES;

    /** Multiplying a pattern of so many bytes by this repeats it throughout a word. */
    private static final long[] REPEATERS = {
        0,
        0x0101010101010101L,
        0x0001000100010001L,
        0x0001000001000001L,
        0x0000000100000001L,
        0x0000010000000001L,
        0x0001000000000001L,
        0x0100000000000001L
    };

    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, LITTLE_ENDIAN);
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    private Lz4() {}

    /** Returns whether the input is well formed and fills the output exactly. */
    public static boolean unpack(byte[] input, int start, int end, byte[] output) {
        int in = start;
        int out = 0;
        while (in < end) {
            int token = input[in++] & 0xFF;
            int literals = token >>> 4;
            if (literals < LONG_LENGTH && in <= end - TWO_WORDS && out <= output.length - TWO_WORDS) {
                // What is copied in excess lies within the output, and later sequences overwrite it.
                copyWord(input, in, output, out);
                if (literals > Long.BYTES) {
                    copyWord(input, in + Long.BYTES, output, out + Long.BYTES);
                }
            } else {
                long length = literals;
                for (int more = literals == LONG_LENGTH ? 255 : 0; more == 255 && in < end; length += more) {
                    more = input[in++] & 0xFF;
                }
                if (length > end - in || length > output.length - out) {
                    return false;
                }
                literals = (int) length;
                System.arraycopy(input, in, output, out, literals);
            }
            in += literals;
            out += literals;
            if (in > end - Short.BYTES) {
                return in == end && out == output.length;
            }

            int distance = (char) CHARS.get(input, in);
            in += Short.BYTES;
            long length = token & LONG_LENGTH;
            for (int more = length == LONG_LENGTH ? 255 : 0; more == 255 && in < end; length += more) {
                more = input[in++] & 0xFF;
            }
            length += MIN_MATCH;
            if (distance == 0 || distance > out || length > output.length - out) {
                return false;
            }
            copyMatch(output, out - distance, out, (int) length);
            out += (int) length;
        }
        return false;
    }

    /** Fills a short output with the start of a block, of which only the start is at hand. Returns whether it could. */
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
                    copyMatch(output, out - distance, out, length);
                    out += length;
                }
            }
            return true;
        } catch (BufferUnderflowException cutOff) {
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

    private static void copyMatch(byte[] output, int from, int to, int length) {
        int distance = to - from;
        if (length <= THREE_WORDS && distance >= Long.BYTES && to <= output.length - THREE_WORDS) {
            copyWord(output, from, output, to);
            if (length > Long.BYTES) {
                copyWord(output, from + Long.BYTES, output, to + Long.BYTES);
                copyWord(output, from + TWO_WORDS, output, to + TWO_WORDS);
            }
        } else if (length <= Long.BYTES && distance < Long.BYTES && to <= output.length - Long.BYTES) {
            long pattern = (long) WORDS.get(output, from) & ~(-1L << (distance * Byte.SIZE));
            WORDS.set(output, to, pattern * REPEATERS[distance]);
        } else {
            // A match that overlaps itself repeats a pattern, so each copy can be twice as long as the last.
            for (int done = 0; done < length; ) {
                int count = Math.min(distance + done, length - done);
                System.arraycopy(output, from, output, to + done, count);
                done += count;
            }
        }
    }

    private static void copyWord(byte[] source, int from, byte[] target, int to) {
        WORDS.set(target, to, (long) WORDS.get(source, from));
    }
}
