package org.legacyfmt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/** Strict decoding of text whose character set comes from the {@code charset} option. */
public final class StoredText {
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
        return charset.equals(UTF_8) && Utf8.isWellFormed(bytes, start, end - start);
    }
}
