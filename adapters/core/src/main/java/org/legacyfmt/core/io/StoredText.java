package org.legacyfmt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/** Strict checking and decoding of stored text. */
public final class StoredText {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private StoredText() {}

    /** Decodes text. {@code place} names the file, and the table and column where there are any. */
    public static String decode(Charset charset, byte[] bytes, int start, int end, String place) {
        try {
            return charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, start, end - start))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new FormatException(
                    Fault.BAD_VALUE,
                    place + " holds text that is not valid " + charset.name()
                            + "; set the option charset to its encoding, such as charset=ISO-8859-1",
                    e);
        }
    }

    /** Whether the bytes can stand in a text vector as they are, so that they need no decoding. */
    public static boolean isUtf8(Charset charset, byte[] bytes, int start, int end) {
        return charset.equals(UTF_8) && isUtf8(bytes, start, end);
    }

    public static boolean isUtf8(byte[] bytes, int start, int end) {
        int position = asciiEnd(bytes, start, end);
        return position == end || Utf8.isWellFormed(bytes, position, end - position);
    }

    /** Whether a byte of UTF-8 lies inside a character, rather than at its start. */
    public static boolean isContinuation(byte utf8) {
        return (utf8 & 0xC0) == 0x80;
    }

    /** The position of the first byte that is not ASCII, or {@code end}. */
    public static int asciiEnd(byte[] bytes, int start, int end) {
        int position = start;
        while (position <= end - Long.BYTES && ((long) WORDS.get(bytes, position) & HIGH_BITS) == 0) {
            position += Long.BYTES;
        }
        while (position < end && bytes[position] >= 0) {
            position++;
        }
        return position;
    }
}
