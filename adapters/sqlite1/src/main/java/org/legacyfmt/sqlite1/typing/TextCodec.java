package org.legacyfmt.sqlite1.typing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Optional;
import java.util.stream.IntStream;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Converts between stored bytes and text, in the character set that the user has named. Thread-safe. */
public final class TextCodec {
    private final Charset charset;
    private final boolean hasOneSpelling;

    public TextCodec(Charset charset) {
        this.charset = charset;
        this.hasOneSpelling = charset.equals(UTF_8) || isOneToOne(charset);
    }

    public Charset charset() {
        return charset;
    }

    /** Decodes text of the catalogue, in which each character stands for a byte. */
    public String decode(String stored, String place) {
        return StoredText.decode(charset, stored.getBytes(ISO_8859_1), 0, stored.length(), place);
    }

    /** As {@link #decode}, but marks what is malformed. It is for listing a table that then refuses to be read. */
    public String decodeLeniently(String stored) {
        return new String(stored.getBytes(ISO_8859_1), charset);
    }

    /** Turns stored bytes into UTF-8. The result is the same vector if they are that already. */
    public BytesVector toUtf8(BytesVector stored, String place) {
        byte[] bytes = stored.data();
        int[] starts = stored.starts();
        int[] ends = stored.ends();
        int valid = 0;
        while (valid < stored.size() && StoredText.isUtf8(charset, bytes, starts[valid], ends[valid])) {
            valid++;
        }
        if (valid == stored.size()) {
            return stored;
        }
        VectorBuilder decoded = new VectorBuilder(DataType.VARCHAR, stored.size());
        for (int row = 0; row < stored.size(); row++) {
            decoded.append(
                    stored.isNull(row) ? null : StoredText.decode(charset, bytes, starts[row], ends[row], place));
        }
        return (BytesVector) decoded.build();
    }

    /** The only bytes that decode to this text; nothing if the character set might have other ways to spell it. */
    public Optional<byte[]> onlySpelling(String text) {
        return hasOneSpelling ? Optional.of(text.getBytes(charset)) : Optional.empty();
    }

    private static boolean isOneToOne(Charset charset) {
        return charset.canEncode()
                && charset.newEncoder().maxBytesPerChar() == 1
                && IntStream.range(0, 256).allMatch(code -> {
                    String text = new String(new byte[] {(byte) code}, charset);
                    return text.equals(charset.newDecoder().replacement()) || text.getBytes(charset)[0] == (byte) code;
                });
    }
}
