package org.legacyfmt.tde.storage;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.vector.VectorBuilder;

/**
 * How a heap stores a string: its length in bytes, and then its text. A token is the offset of a string in its heap.
 *
 * @param lengthWidth the bytes of the length
 */
record HeapFormat(int lengthWidth, Charset charset, Place place) {
    static HeapFormat of(PropertyMap properties) {
        Charset charset = switch (properties.text("scale")) {
            case "1" -> UTF_8;
            case "2" -> UTF_16LE;
            default -> throw properties.unsupported("scale");
        };
        long size = properties.number("size");
        return new HeapFormat(size <= 0xFF ? 1 : size <= 0xFFFF ? 2 : 4, charset, properties.place());
    }

    /** Fails unless a length can lie at the token. */
    void checkToken(long token, long heapBytes) {
        if (token < 0 || token > heapBytes - lengthWidth) {
            throw strayToken(token);
        }
    }

    FormatException strayToken(long token) {
        return place.damaged("no string starts at byte " + Long.toUnsignedString(token) + " of its heap");
    }

    /** The length that lies at {@code at}, of a string that must end within {@code room} bytes from there. */
    long length(byte[] bytes, int at, long room) {
        long length = room < lengthWidth ? room : LittleEndian.unsigned(bytes, at, lengthWidth);
        if (length > room - lengthWidth) {
            throw place.damaged("a string runs into the next, or passes the end of its heap");
        }
        return length;
    }

    /** An upper bound on the bytes of UTF-8 that some stored bytes give. */
    long decodedBytes(long stored) {
        return charset.equals(UTF_8) ? stored : stored / 2 * 3;
    }

    /** Checks a string, and appends it as UTF-8. */
    void append(byte[] bytes, int start, int end, VectorBuilder target) {
        if (StoredText.isUtf8(charset, bytes, start, end)) {
            target.appendBytes(bytes, start, end);
            return;
        }
        try {
            target.append(charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, start, end - start))
                    .toString());
        } catch (CharacterCodingException e) {
            throw malformedText();
        }
    }

    FormatException malformedText() {
        return place.damaged("it holds text that is not " + charset.name());
    }
}
