package org.legacyfmt.testing.q;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The compression of q's network protocol: literals, and matches that are named by the XOR of their first two bytes. */
final class IpcCompressor {
    private static final int HEADER = 12;
    private static final int MIN_MATCH = 2;
    private static final int MAX_MATCH = MIN_MATCH + 255;

    private IpcCompressor() {}

    static byte[] compress(byte[] input) {
        ByteBuffer out = ByteBuffer.allocate(HEADER + 2 * input.length).order(LITTLE_ENDIAN);
        out.putInt(0x10001).putInt(0).putInt(input.length + Long.BYTES);
        int[] seen = new int[256];
        Arrays.fill(seen, -1);
        int flagsAt = 0;
        boolean afterLiteral = false;
        for (int at = 0, token = 0; at < input.length; token++) {
            if (token % Byte.SIZE == 0) {
                flagsAt = out.position();
                out.put((byte) 0);
            }
            int from = at + MIN_MATCH < input.length ? seen[slot(input, at)] : -1;
            // A reader learns the pair that a literal starts only after it has looked up the next token.
            if (afterLiteral) {
                seen[slot(input, at - 1)] = at - 1;
            }
            afterLiteral = from < 0 || input[from] != input[at];
            if (afterLiteral) {
                out.put(input[at++]);
                continue;
            }
            int length = MIN_MATCH;
            while (length < MAX_MATCH && at + length < input.length && input[from + length] == input[at + length]) {
                length++;
            }
            out.put(flagsAt, (byte) (out.get(flagsAt) | (1 << (token % Byte.SIZE))));
            out.put((byte) slot(input, at)).put((byte) (length - MIN_MATCH));
            seen[slot(input, at)] = at;
            at += length;
        }
        return Arrays.copyOf(out.putInt(Integer.BYTES, out.position()).array(), out.position());
    }

    private static int slot(byte[] input, int at) {
        return (input[at] ^ input[at + 1]) & 0xff;
    }
}
