package org.legacyfmt.function.text;

import java.util.function.IntUnaryOperator;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.vector.Hashes;

/** Counts, steps over and finds characters in well-formed UTF-8, eight bytes at a time where it can. */
public final class Utf8 {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private Utf8() {}

    static int length(byte[] data, int start, int end) {
        int continuations = 0;
        int position = start;
        for (; position <= end - Long.BYTES; position += Long.BYTES) {
            long word = LittleEndian.s64(data, position);
            continuations += Long.bitCount(word & ~(word << 1) & HIGH_BITS);
        }
        if (position < end) {
            long word = Hashes.word(data, position, end - position);
            continuations += Long.bitCount(word & ~(word << 1) & HIGH_BITS);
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
            long differences = (LittleEndian.s64(data, position) ^ firstBytes)
                    | (LittleEndian.s64(data, position + span) ^ lastBytes);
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

    /**
     * Copies text in one case, and returns where the copy ends. The target needs room for half as many bytes again, and a word more.
     *
     * @param others the mapping of characters outside ASCII
     */
    static int changeCase(
            byte[] data, int start, int end, byte[] target, int offset, boolean toUpper, IntUnaryOperator others) {
        long first = toUpper ? 'a' : 'A';
        long fromFirst = (0x80 - first) * LOW_BITS;
        long pastLast = (0x80 - first - 26) * LOW_BITS;
        int written = offset;
        for (int position = start; position < end; ) {
            long word = Hashes.word(data, position, Math.min(end - position, Long.BYTES));
            long ascii = word & ~HIGH_BITS;
            long letters = (ascii + fromFirst) & ~(ascii + pastLast) & HIGH_BITS;
            LittleEndian.put64(target, written, word ^ (letters >>> 2));
            int plain = Math.min(end - position, Long.numberOfTrailingZeros(word & HIGH_BITS) >>> 3);
            position += plain;
            written += plain;
            if (plain < Long.BYTES && position < end) {
                int next = skip(data, position, end, 1);
                written = write(others.applyAsInt(codePoint(data, position, next)), target, written);
                position = next;
            }
        }
        return written;
    }

    /** Decodes one character of two to four bytes. */
    private static int codePoint(byte[] data, int start, int end) {
        int character = data[start] & (0x7F >>> (end - start));
        for (int position = start + 1; position < end; position++) {
            character = character << 6 | (data[position] & 0x3F);
        }
        return character;
    }

    /** Encodes a character, and returns where it ends. */
    private static int write(int character, byte[] target, int offset) {
        int following = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
        target[offset] = (byte) (following == 0 ? character : (0xFF80 >> following) | (character >> (6 * following)));
        for (int i = 1; i <= following; i++) {
            target[offset + i] = (byte) (0x80 | ((character >> (6 * (following - i))) & 0x3F));
        }
        return offset + following + 1;
    }

    static boolean isAt(byte[] data, int position, byte[] needle) {
        for (int i = 0; i < needle.length; i++) {
            if (data[position + i] != needle[i]) {
                return false;
            }
        }
        return true;
    }
}
