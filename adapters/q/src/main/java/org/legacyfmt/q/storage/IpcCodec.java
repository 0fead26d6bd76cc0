package org.legacyfmt.q.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;

/**
 * The compression of q's network protocol, algorithm 1.
 *
 * <p>After a 12-byte header come groups of a flag byte and eight tokens. A token is a literal byte, or a match: a slot
 * and a length less two. A slot is the XOR of two neighbouring bytes, and holds the last place where they were seen.
 */
final class IpcCodec {
    private static final int HEADER = 12;
    private static final int MESSAGE_HEADER = 8;
    private static final int MIN_MATCH = 2;
    private static final int MAX_MATCH = MIN_MATCH + 255;

    private IpcCodec() {}

    /** Fills the output and returns its length. */
    static int expand(byte[] input, int length, byte[] output) throws DataFormatException {
        if (length < HEADER
                || ByteBuffer.wrap(input).order(LITTLE_ENDIAN).getInt(8) != output.length + MESSAGE_HEADER) {
            throw new DataFormatException("its header gives another length than the footer");
        }
        int used = decode(input, length, output, output.length);
        if (used != length) {
            throw new DataFormatException((length - used) + " bytes are left over");
        }
        return output.length;
    }

    /** Returns at least the wanted bytes from the start of a block, of which only the start is at hand. */
    static byte[] expandStart(byte[] input, int wanted) throws DataFormatException {
        byte[] output = new byte[wanted + MAX_MATCH];
        decode(input, input.length, output, wanted);
        return output;
    }

    /** Returns how much of the input gave the wanted bytes. */
    private static int decode(byte[] input, int length, byte[] output, int wanted) throws DataFormatException {
        int[] seen = new int[256];
        int in = HEADER;
        int out = 0;
        int noted = 0;
        // The bit above the flags marks when they are used up.
        int flags = 1;
        while (out < wanted) {
            if (flags == 1 && in < length) {
                flags = (input[in++] & 0xff) | 0x100;
            }
            boolean match = (flags & 1) != 0;
            flags >>>= 1;
            if (in + (match ? 2 : 1) > length) {
                throw new DataFormatException("it ends after " + out + " bytes");
            }
            if (match) {
                int from = seen[input[in++] & 0xff];
                int count = (input[in++] & 0xff) + MIN_MATCH;
                if (from >= out || count > output.length - out) {
                    throw new DataFormatException("a match at byte " + out + " lies outside it");
                }
                // One at a time, because the two ranges may overlap.
                for (int i = 0; i < count; i++) {
                    output[out + i] = output[from + i];
                }
                for (; noted <= out; noted++) {
                    seen[(output[noted] ^ output[noted + 1]) & 0xff] = noted;
                }
                out += count;
                noted = out;
            } else {
                output[out] = input[in++];
                if (noted < out) {
                    seen[(output[noted] ^ output[out]) & 0xff] = noted;
                    noted = out;
                }
                out++;
            }
        }
        return in;
    }
}
