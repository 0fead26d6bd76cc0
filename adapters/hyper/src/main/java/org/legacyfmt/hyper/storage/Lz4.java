package org.legacyfmt.hyper.storage;

/**
 * Unpacks one raw LZ4 block. Column objects are mostly sequences of a few bytes, which this copies as whole words;
 * lz4-java's safe decoder moves them byte by byte.
 */
final class Lz4 {
    /** One input byte adds at most 255 bytes to a match. */
    static final int MAX_RATIO = 255;

    private static final int MIN_MATCH = 4;
    private static final int LONG_LENGTH = 15;
    private static final int TWO_WORDS = 2 * Long.BYTES;
    private static final int THREE_WORDS = 3 * Long.BYTES;

    private Lz4() {}

    /** Returns whether the input is well formed and fills the output exactly. */
    static boolean unpack(byte[] input, int start, int end, byte[] output) {
        int in = start;
        int out = 0;
        while (in < end) {
            int token = input[in++] & 0xFF;
            int literals = token >>> 4;
            if (literals < LONG_LENGTH && in <= end - TWO_WORDS && out <= output.length - TWO_WORDS) {
                // What is copied in excess lies within the output, and later sequences overwrite it.
                Bytes.put64(output, out, Bytes.s64(input, in));
                Bytes.put64(output, out + Long.BYTES, Bytes.s64(input, in + Long.BYTES));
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

            int distance = Bytes.u16(input, in);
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

    private static void copyMatch(byte[] output, int from, int to, int length) {
        if (length <= THREE_WORDS && to - from >= Long.BYTES && to <= output.length - THREE_WORDS) {
            Bytes.put64(output, to, Bytes.s64(output, from));
            if (length > Long.BYTES) {
                Bytes.put64(output, to + Long.BYTES, Bytes.s64(output, from + Long.BYTES));
                Bytes.put64(output, to + TWO_WORDS, Bytes.s64(output, from + TWO_WORDS));
            }
        } else if (length <= TWO_WORDS) {
            for (int i = 0; i < length; i++) {
                output[to + i] = output[from + i];
            }
        } else {
            // A match that overlaps itself repeats a pattern, so each copy can be twice as long as the last.
            for (int done = 0; done < length; ) {
                int count = Math.min(to + done - from, length - done);
                System.arraycopy(output, from, output, to + done, count);
                done += count;
            }
        }
    }
}
