package org.legacyfmt.function.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.legacyfmt.core.io.StoredText;

/** Counts, steps over and finds characters in well-formed UTF-8, eight bytes at a time where it can. */
public final class Utf8 {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private Utf8() {}

    static int length(byte[] data, int start, int end) {
        int continuations = 0;
        int position = start;
        for (; position <= end - Long.BYTES; position += Long.BYTES) {
            long word = word(data, position);
            continuations += Long.bitCount(word & ~(word << 1) & HIGH_BITS);
        }
        for (; position < end; position++) {
            continuations += StoredText.isContinuation(data[position]) ? 1 : 0;
        }
        return end - start - continuations;
    }

    /** The position after so many characters, or {@code end} if there are fewer. */
    static int skip(byte[] data, int start, int end, long characters) {
        if (characters >= end - start) {
            return end;
        }
        int position = start;
        for (long left = characters; left > 0 && position < end; left--) {
            do {
                position++;
            } while (position < end && StoredText.isContinuation(data[position]));
        }
        return position;
    }

    /** The position of the last so many characters, or {@code start} if there are fewer. */
    static int skipBack(byte[] data, int start, int end, long characters) {
        int position = end;
        for (long left = characters; left > 0 && position > start; left--) {
            do {
                position--;
            } while (position > start && StoredText.isContinuation(data[position]));
        }
        return position;
    }

    /** The first position of a needle that is not empty, or -1. Only places with its first and last byte are tried. */
    public static int indexOf(byte[] data, int start, int end, byte[] needle) {
        int span = needle.length - 1;
        int last = end - needle.length;
        long firstBytes = (needle[0] & 0xFF) * LOW_BITS;
        long lastBytes = (needle[span] & 0xFF) * LOW_BITS;
        // A word may reach past the text, into the next row's bytes, as long as it stays in the array.
        int lastWord = Math.min(last, data.length - Long.BYTES - span);
        int position = start;
        for (; position <= lastWord; position += Long.BYTES) {
            long differences = (word(data, position) ^ firstBytes) | (word(data, position + span) ^ lastBytes);
            for (long hits = (differences - LOW_BITS) & ~differences & HIGH_BITS; hits != 0; hits &= hits - 1) {
                int candidate = position + (Long.numberOfTrailingZeros(hits) >>> 3);
                if (candidate <= last && isAt(data, candidate, needle)) {
                    return candidate;
                }
            }
        }
        for (; position <= last; position++) {
            if (isAt(data, position, needle)) {
                return position;
            }
        }
        return -1;
    }

    static boolean isAt(byte[] data, int position, byte[] needle) {
        for (int i = 0; i < needle.length; i++) {
            if (data[position + i] != needle[i]) {
                return false;
            }
        }
        return true;
    }

    private static long word(byte[] data, int position) {
        return (long) WORDS.get(data, position);
    }
}
